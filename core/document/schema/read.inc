// The fields that schedlab reads, of the structs that kinds share and of the kinds that are not the API's. Each
// kind of the API lists its own in its api::KindDescription. document/schema.h has the notation.
//
// These are the list of what a link may keep: a value stays only if its field is here, by the whole way from its
// kind, and it has the form that is given. Leave out a field that is only compared, such as a disk's address or
// an environment value: its token compares alike. share/marker_test.cc must be told of a new one.
R"(
ObjectMeta name:name generateName:namePrefix !namespace:name uid:uid !labels:{}labelValue !annotations:Annotations
  generation:int ownerReferences:[]OwnerReference creationTimestamp:time deletionTimestamp:time managedFields:dropped
  selfLink:dropped
OwnerReference apiVersion:apiVersion kind:word name:name uid:uid controller:bool
Identity name:name namespace:name uid:uid
Annotations batch.kubernetes.io/job-completion-index:digits controller.kubernetes.io/pod-deletion-cost:digits
  deployment.kubernetes.io/desired-replicas:digits deployment.kubernetes.io/max-replicas:digits
  deprecated.daemonset.template.generation:digits kubectl.kubernetes.io/restartedAt:token
  kubernetes.io/config.mirror:token kubernetes.io/config.source:keyword pv.kubernetes.io/bind-completed:token
  batch.kubernetes.io/job-index-failure-count:digits schedlab/duration:duration
  pv.kubernetes.io/provisioned-by:labelKey schedlab/kill-fails:keyword storage.alpha.kubernetes.io/migrated-plugins:labelKeys
  storageclass.beta.kubernetes.io/is-default-class:keyword storageclass.kubernetes.io/is-default-class:keyword
  volume.beta.kubernetes.io/storage-class:name volume.kubernetes.io/selected-node:name
  meta.helm.sh/release-name:token meta.helm.sh/release-namespace:token
  kubectl.kubernetes.io/last-applied-configuration:lastApplied scheduler.alpha.kubernetes.io/affinity:json.Affinity
  scheduler.alpha.kubernetes.io/preferAvoidPods:json.AvoidPods scheduler.alpha.kubernetes.io/taints:json.[]Taint
  scheduler.alpha.kubernetes.io/tolerations:json.[]Toleration seccomp.security.alpha.kubernetes.io/pod:securityTerm
  scheduler.alpha.kubernetes.io/defaultTolerations:json.[]Toleration scheduler.alpha.kubernetes.io/node-selector:labels
  scheduler.alpha.kubernetes.io/tolerationsWhitelist:json.[]Toleration openshift.io/node-selector:labels
  kubernetes.io/limit-ranger:limitRanger resource.kubernetes.io/pod-claim-name:name
  resource.kubernetes.io/extended-resource-claim:keyword machine.openshift.io/machine:namespacedName
  cluster-autoscaler.kubernetes.io/safe-to-evict:switch cluster-autoscaler.kubernetes.io/daemonset-pod:switch
  cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes:names karpenter.sh/do-not-disrupt:switch
  cluster-autoscaler.kubernetes.io/scale-down-disabled:switch
AvoidPods preferAvoidPods:[]AvoidPodsEntry
AvoidPodsEntry podSignature:PodSignature
PodSignature podController:OwnerReference
Condition type:keyword status:keyword reason:keyword message:schedulerMessage lastTransitionTime:time
LabelSelector !matchLabels:{}labelValue !matchExpressions:[]Requirement
Requirement !key:labelKey !operator:keyword !values:[]labelValue
NodeSelector !nodeSelectorTerms:[]NodeSelectorTerm
NodeSelectorTerm !matchExpressions:[]Requirement !matchFields:[]Requirement
NodeAffinity !requiredDuringSchedulingIgnoredDuringExecution:NodeSelector
  !preferredDuringSchedulingIgnoredDuringExecution:[]PreferredSchedulingTerm
PreferredSchedulingTerm !weight:int !preference:NodeSelectorTerm
SpreadConstraint !maxSkew:int !topologyKey:labelKey !whenUnsatisfiable:keyword !labelSelector:LabelSelector
  !minDomains:int !nodeAffinityPolicy:keyword !nodeTaintsPolicy:keyword !matchLabelKeys:[]labelKey
Taint key:labelKey value:labelValue effect:keyword
Toleration key:labelKey operator:keyword value:labelValue !effect:keyword !tolerationSeconds:int

KubeSchedulerConfiguration apiVersion:apiVersion kind:word parallelism:int percentageOfNodesToScore:int
  podInitialBackoffSeconds:int podMaxBackoffSeconds:int profiles:[]Profile extenders:[]Extender
  leaderElection:LeaderElection clientConnection:ClientConnection healthzBindAddress:socket metricsBindAddress:socket
  enableProfiling:token enableContentionProfiling:token delayCacheUntilActive:token
LeaderElection leaseDuration:duration renewDeadline:duration retryPeriod:duration resourceLock:keyword
  leaderElect:token resourceNamespace:token
ClientConnection qps:int burst:int kubeconfig:token acceptContentTypes:token
Profile schedulerName:labelKey percentageOfNodesToScore:int plugins:Plugins pluginConfig:[]PluginConfig
Plugins multiPoint:PluginSet preEnqueue:PluginSet queueSort:PluginSet preFilter:PluginSet filter:PluginSet
  postFilter:PluginSet preScore:PluginSet score:PluginSet reserve:PluginSet permit:PluginSet preBind:PluginSet
  bind:PluginSet postBind:PluginSet placementGenerate:PluginSet placementScore:PluginSet
PluginSet enabled:[]Plugin disabled:[]Plugin
Plugin name:plugin weight:int
PluginConfig name:plugin args:args
DefaultPreemptionArgs apiVersion:apiVersion kind:word minCandidateNodesPercentage:int minCandidateNodesAbsolute:int
DynamicResourcesArgs apiVersion:apiVersion kind:word filterTimeout:duration bindingTimeout:duration
InterPodAffinityArgs apiVersion:apiVersion kind:word hardPodAffinityWeight:int
  ignorePreferredTermsOfExistingPods:token
NodeAffinityArgs apiVersion:apiVersion kind:word addedAffinity:NodeAffinity
NodeResourcesBalancedAllocationArgs apiVersion:apiVersion kind:word resources:[]ResourceSpec
NodeResourcesFitArgs apiVersion:apiVersion kind:word ignoredResources:[]labelKey ignoredResourceGroups:[]labelKey
  scoringStrategy:ScoringStrategy
PodTopologySpreadArgs apiVersion:apiVersion kind:word defaultConstraints:[]SpreadConstraint defaultingType:keyword
VolumeBindingArgs apiVersion:apiVersion kind:word bindTimeoutSeconds:int shape:[]ShapePoint
NodeLabelArgs apiVersion:apiVersion kind:word presentLabels:[]labelKey absentLabels:[]labelKey
  presentLabelsPreference:[]labelKey absentLabelsPreference:[]labelKey
NodeResourcesLeastAllocatedArgs apiVersion:apiVersion kind:word resources:[]ResourceSpec
NodeResourcesMostAllocatedArgs apiVersion:apiVersion kind:word resources:[]ResourceSpec
RequestedToCapacityRatioArgs apiVersion:apiVersion kind:word shape:[]ShapePoint resources:[]ResourceSpec
ServiceAffinityArgs apiVersion:apiVersion kind:word affinityLabels:[]labelKey antiAffinityLabelsPreference:[]labelKey
ScoringStrategy type:keyword resources:[]ResourceSpec requestedToCapacityRatio:RequestedToCapacityRatioArgs
ResourceSpec name:labelKey weight:int
ShapePoint utilization:int score:int
Extender urlPrefix:url filterVerb:keyword preemptVerb:keyword prioritizeVerb:keyword bindVerb:keyword weight:int
  httpTimeout:int|duration tlsConfig:TLSConfig managedResources:[]ManagedResource enableHTTPS:token
  nodeCacheCapable:token ignorable:token
TLSConfig caData:pem certData:pem keyData:pem insecure:token serverName:token caFile:token certFile:token
  keyFile:token
ManagedResource name:labelKey ignoredByScheduler:token
Policy apiVersion:apiVersion kind:word predicates:[]PolicyEntry priorities:[]PolicyEntry extenders:[]Extender
  hardPodAffinitySymmetricWeight:int alwaysCheckAllPredicates:token
PolicyEntry name:plugin weight:int argument:PolicyArgument
PolicyArgument serviceAffinity:PolicyLabels labelsPresence:PolicyLabels serviceAntiAffinity:PolicyLabels
  labelPreference:PolicyLabels requestedToCapacityRatioArguments:RequestedToCapacityRatioArgs
PolicyLabels label:labelKey labels:[]labelKey presence:token
Scheduler apiVersion:apiVersion kind:word metadata:ObjectMeta spec:OpenShiftSchedulerSpec
OpenShiftSchedulerSpec profile:keyword defaultNodeSelector:labels mastersSchedulable:token
SchedulerConfiguration apiVersion:apiVersion kind:word metadata:ObjectMeta spec:AksSchedulerSpec
AksSchedulerSpec rawConfig:file
ConfigMap apiVersion:apiVersion kind:word metadata:Identity
TypeMeta apiVersion:apiVersion kind:word

NodePool apiVersion:apiVersion kind:word metadata:PoolMeta count:int zones:[]labelValue allocatable:{}quantity
  labels:{}labelValue taints:[]Taint autoscaling:PoolBounds price:quantity bootTime:duration
PoolMeta name:labelValue
PoolBounds min:int max:int
DumpReport apiVersion:apiVersion kind:word namespace:name forbidden:[]word inOneNamespace:[]word absent:[]word
Autoscaler apiVersion:apiVersion kind:word flags:flags
KarpenterNodePool apiVersion:apiVersion kind:word metadata:ObjectMeta spec:KarpenterSpec
KarpenterSpec template:NodeClaimTemplate limits:{}quantity weight:int replicas:int disruption:Disruption
NodeClaimTemplate metadata:ObjectMeta spec:NodeClaimSpec
NodeClaimSpec requirements:[]Requirement taints:[]Taint nodeClassRef:NodeClassReference
NodeClassReference group:name kind:word name:name
Disruption consolidationPolicy:keyword consolidateAfter:switch budgets:[]DisruptionBudget
DisruptionBudget nodes:percent|int reasons:[]keyword schedule:token
Scenario apiVersion:apiVersion kind:word metadata:Identity kubernetes:version seed:int configMap:namespacedName
  steps:[]Step legacy:token schedulerOnly:token featureGates:{}token provider:keyword apply:keyword
Step apply:objects delete:Target scale:Target restart:Target cordon:Target uncordon:Target drain:Target taint:Target
  label:Target addNodes:AddNodes upgrade:Target fail:Target wait:duration expect:Target
Target node:name|[]name|{}labelValue|LabelSelector nodes:name|[]name|{}labelValue|LabelSelector pod:name
  pods:{}labelValue|LabelSelector workload:reference object:reference namespace:name replicas:int add:taint|[]taint
  remove:taint|[]taint set:{}labelValue scheduled:int|Count ready:int|Count unschedulable:int|Count gated:int|Count
  preempted:int|Count evicted:int|Count onNodes:name|[]name|{}labelValue|LabelSelector
  notOnNodes:name|[]name|{}labelValue|LabelSelector maxSkew:{}int message:prose rolledOut:token pool:labelValue
  workloads:{}labelValue|LabelSelector maxSurge:int|percent maxUnavailable:int|percent
AddNodes pool:labelValue like:name count:int zone:labelValue
Count atLeast:int atMost:int
StandInPlugin apiVersion:apiVersion kind:word metadata:Plugin preEnqueue:[]Rule|ruleExpression
  queueSort:[]Rule|ruleExpression preFilter:[]Rule addPod:[]Rule removePod:[]Rule filter:[]Rule|ruleExpression
  postFilter:[]Rule preScore:[]Rule score:[]Rule|int|ruleExpression normalizeScore:[]Rule reserve:[]Rule
  permit:[]Rule|ruleExpression preBind:[]Rule bind:[]Rule postBind:[]Rule
StandInExtender apiVersion:apiVersion kind:word urlPrefix:url filter:[]Rule|ruleExpression
  prioritize:[]Rule|int|ruleExpression preempt:[]Rule bind:[]Rule
Rule pods:{}labelValue|LabelSelector podNames:[]name nodes:{}labelValue|LabelSelector nodeNames:[]name status:keyword
  reason:prose score:int|ruleExpression scale:keyword timeout:duration quorum:int|ruleExpression
  allow:{}labelValue|LabelSelector reject:{}labelValue|LabelSelector evict:{}labelValue|LabelSelector
  spare:{}labelValue|LabelSelector when:ruleExpression require:ruleExpression order:ruleExpression gang:ruleExpression
Load apiVersion:apiVersion kind:word metadata:Identity start:duration length:duration rate:rate daily:[]quantity
  duration:spread gangSize:spread requests:{}spread trace:Trace template:Pod
Spread oneOf:[]spread weights:[]quantity min:spread max:spread mean:spread median:spread p90:spread
Trace file:table columns:TraceColumns units:{}unit dates:keyword
TraceColumns arrival:column duration:column started:column ended:column gangSize:column priorityClassName:column
  requests:{}column labels:{}column
Experiment apiVersion:apiVersion kind:word metadata:Identity policies:[]LabPolicy seeds:int groupBy:labelKey sweep:Sweep
LabPolicy name:column profile:Profile objects:objects
Sweep object:sweptObject field:fieldPath values:[]setting
)"
