// The fields that scheduling, admission or a controller reads. document/schema.h has the notation.
//
// This is the list of what a link may keep: a value stays only if its field is here, by the whole way from its
// kind, and it has the form that is given. Leave out a field that is only compared, such as a disk's address or
// an environment value: its token compares alike. answers/share/marker_test.cc must be told of a new one.
R"(
ObjectMeta name:name generateName:namePrefix namespace:name uid:uid labels:{}labelValue annotations:Annotations
  ownerReferences:[]OwnerReference creationTimestamp:time deletionTimestamp:time managedFields:dropped
  selfLink:dropped
OwnerReference apiVersion:apiVersion kind:word name:name uid:uid
Annotations batch.kubernetes.io/job-completion-index:digits controller.kubernetes.io/pod-deletion-cost:digits
  deployment.kubernetes.io/desired-replicas:digits deployment.kubernetes.io/max-replicas:digits
  deprecated.daemonset.template.generation:digits kubectl.kubernetes.io/restartedAt:token
  kubernetes.io/config.mirror:token kubernetes.io/config.source:keyword pv.kubernetes.io/bind-completed:token
  schedlab/kill-fails:keyword storage.alpha.kubernetes.io/migrated-plugins:labelKeys
  storageclass.beta.kubernetes.io/is-default-class:keyword storageclass.kubernetes.io/is-default-class:keyword
  volume.beta.kubernetes.io/storage-class:name volume.kubernetes.io/selected-node:name
  kubectl.kubernetes.io/last-applied-configuration:lastApplied scheduler.alpha.kubernetes.io/affinity:json.Affinity
  scheduler.alpha.kubernetes.io/preferAvoidPods:json.AvoidPods scheduler.alpha.kubernetes.io/taints:json.[]Taint
  scheduler.alpha.kubernetes.io/tolerations:json.[]Toleration
AvoidPods preferAvoidPods:[]AvoidPodsEntry
AvoidPodsEntry podSignature:PodSignature
PodSignature podController:OwnerReference
Condition type:keyword status:keyword reason:keyword lastTransitionTime:time
LabelSelector matchLabels:{}labelValue matchExpressions:[]Requirement
Requirement key:labelKey operator:keyword values:[]labelValue
NodeSelector nodeSelectorTerms:[]NodeSelectorTerm
NodeSelectorTerm matchExpressions:[]Requirement matchFields:[]Requirement
Resources requests:{}quantity limits:{}quantity
Taint key:labelKey value:labelValue effect:keyword
Toleration key:labelKey operator:keyword value:labelValue effect:keyword tolerationSeconds:int

Pod apiVersion:apiVersion kind:word metadata:ObjectMeta spec:PodSpec status:PodStatus
PodSpec affinity:Affinity containers:[]Container initContainers:[]Container nodeName:name nodeSelector:{}labelValue
  os:PodOS overhead:{}quantity preemptionPolicy:keyword priority:int priorityClassName:name resources:Resources
  restartPolicy:keyword runtimeClassName:name schedulerName:name schedulingGates:[]SchedulingGate
  terminationGracePeriodSeconds:int tolerations:[]Toleration topologySpreadConstraints:[]SpreadConstraint
  volumes:[]Volume
Container name:name image:image imagePullPolicy:keyword ports:[]ContainerPort resources:Resources
  restartPolicy:keyword restartPolicyRules:[]RestartRule
ContainerPort containerPort:int hostPort:int hostIP:address protocol:keyword
RestartRule action:keyword
PodOS name:keyword
SchedulingGate name:labelKey
Affinity nodeAffinity:NodeAffinity podAffinity:PodAffinity podAntiAffinity:PodAffinity
NodeAffinity requiredDuringSchedulingIgnoredDuringExecution:NodeSelector
  preferredDuringSchedulingIgnoredDuringExecution:[]PreferredSchedulingTerm
PreferredSchedulingTerm weight:int preference:NodeSelectorTerm
PodAffinity requiredDuringSchedulingIgnoredDuringExecution:[]PodAffinityTerm
  preferredDuringSchedulingIgnoredDuringExecution:[]WeightedPodAffinityTerm
WeightedPodAffinityTerm weight:int podAffinityTerm:PodAffinityTerm
PodAffinityTerm labelSelector:LabelSelector topologyKey:labelKey namespaces:[]name namespaceSelector:LabelSelector
  matchLabelKeys:[]labelKey mismatchLabelKeys:[]labelKey
SpreadConstraint maxSkew:int topologyKey:labelKey whenUnsatisfiable:keyword labelSelector:LabelSelector minDomains:int
  nodeAffinityPolicy:keyword nodeTaintsPolicy:keyword matchLabelKeys:[]labelKey
PodStatus phase:keyword nominatedNodeName:name startTime:time conditions:[]Condition resources:Resources
  allocatedResources:{}quantity containerStatuses:[]ContainerStatus initContainerStatuses:[]ContainerStatus
ContainerStatus name:name resources:Resources allocatedResources:{}quantity restartCount:int

Volume name:name persistentVolumeClaim:ClaimSource ephemeral:EphemeralSource csi:CSISource azureDisk:AzureSource
  awsElasticBlockStore:EBSSource
ClaimSource claimName:name
EphemeralSource volumeClaimTemplate:PersistentVolumeClaim
CSISource driver:labelKey volumeHandle:disk
AzureSource kind:keyword
EBSSource volumeID:disk
PersistentVolumeClaim apiVersion:apiVersion kind:word metadata:ObjectMeta spec:ClaimSpec status:ClaimStatus
ClaimSpec accessModes:[]keyword selector:LabelSelector resources:Resources volumeName:name storageClassName:name
  volumeMode:keyword volumeAttributesClassName:name
ClaimStatus phase:keyword capacity:{}quantity
PersistentVolume apiVersion:apiVersion kind:word metadata:ObjectMeta spec:VolumeSpec status:VolumeStatus
VolumeSpec capacity:{}quantity accessModes:[]keyword claimRef:Identity storageClassName:name volumeMode:keyword
  volumeAttributesClassName:name nodeAffinity:VolumeNodeAffinity csi:CSISource azureDisk:AzureSource
  awsElasticBlockStore:EBSSource
Identity name:name namespace:name uid:uid
VolumeNodeAffinity required:NodeSelector
VolumeStatus phase:keyword
StorageClass apiVersion:apiVersion kind:word metadata:ObjectMeta provisioner:labelKey reclaimPolicy:keyword
  volumeBindingMode:keyword allowedTopologies:[]TopologySelectorTerm
TopologySelectorTerm matchLabelExpressions:[]Requirement
CSIDriver apiVersion:apiVersion kind:word metadata:ObjectMeta
CSINode apiVersion:apiVersion kind:word metadata:ObjectMeta spec:CSINodeSpec
CSINodeSpec drivers:[]CSINodeDriver
CSINodeDriver name:labelKey topologyKeys:[]labelKey allocatable:VolumeNodeResources
VolumeNodeResources count:int
CSIStorageCapacity apiVersion:apiVersion kind:word metadata:ObjectMeta storageClassName:name
  nodeTopology:LabelSelector capacity:quantity maximumVolumeSize:quantity
VolumeAttachment apiVersion:apiVersion kind:word metadata:ObjectMeta spec:AttachmentSpec
AttachmentSpec attacher:labelKey nodeName:name source:AttachmentSource
AttachmentSource persistentVolumeName:name

Node apiVersion:apiVersion kind:word metadata:ObjectMeta spec:NodeSpec status:NodeStatus
NodeSpec taints:[]Taint
NodeStatus capacity:{}quantity allocatable:{}quantity images:[]ContainerImage conditions:[]Condition
  declaredFeatures:[]word nodeInfo:NodeInfo
ContainerImage names:[]image sizeBytes:int
NodeInfo kubeletVersion:version
Namespace apiVersion:apiVersion kind:word metadata:ObjectMeta
Service apiVersion:apiVersion kind:word metadata:ObjectMeta spec:ServiceSpec
ServiceSpec selector:{}labelValue
PriorityClass apiVersion:apiVersion kind:word metadata:ObjectMeta value:int preemptionPolicy:keyword
RuntimeClass apiVersion:apiVersion kind:word metadata:ObjectMeta handler:name overhead:Overhead scheduling:Scheduling
Overhead podFixed:{}quantity
Scheduling nodeSelector:{}labelValue tolerations:[]Toleration
LimitRange apiVersion:apiVersion kind:word metadata:ObjectMeta spec:LimitRangeSpec
LimitRangeSpec limits:[]LimitRangeItem
LimitRangeItem type:keyword max:{}quantity min:{}quantity default:{}quantity defaultRequest:{}quantity
  maxLimitRequestRatio:{}quantity
PodDisruptionBudget apiVersion:apiVersion kind:word metadata:ObjectMeta spec:BudgetSpec status:BudgetStatus
BudgetSpec selector:LabelSelector minAvailable:int|percent maxUnavailable:int|percent
  unhealthyPodEvictionPolicy:keyword
BudgetStatus disruptionsAllowed:int disruptedPods:{}time

Deployment apiVersion:apiVersion kind:word metadata:ObjectMeta spec:WorkloadSpec
ReplicaSet apiVersion:apiVersion kind:word metadata:ObjectMeta spec:WorkloadSpec
DaemonSet apiVersion:apiVersion kind:word metadata:ObjectMeta spec:WorkloadSpec
StatefulSet apiVersion:apiVersion kind:word metadata:ObjectMeta spec:WorkloadSpec status:StatefulSetStatus
WorkloadSpec replicas:int selector:LabelSelector template:Pod strategy:Strategy updateStrategy:Strategy
  podManagementPolicy:keyword ordinals:Ordinals volumeClaimTemplates:[]PersistentVolumeClaim
Strategy type:keyword rollingUpdate:RollingUpdate
RollingUpdate maxSurge:int|percent maxUnavailable:int|percent partition:int
Ordinals start:int
StatefulSetStatus updateRevision:labelValue
ReplicationController apiVersion:apiVersion kind:word metadata:ObjectMeta spec:ReplicationControllerSpec
ReplicationControllerSpec replicas:int selector:{}labelValue template:Pod
Job apiVersion:apiVersion kind:word metadata:ObjectMeta spec:JobSpec status:JobStatus
JobSpec parallelism:int completions:int completionMode:keyword selector:LabelSelector template:Pod
JobStatus conditions:[]Condition succeeded:int active:int completedIndexes:digits
CronJob apiVersion:apiVersion kind:word metadata:ObjectMeta spec:CronJobSpec
CronJobSpec jobTemplate:Job

KubeSchedulerConfiguration apiVersion:apiVersion kind:word parallelism:int percentageOfNodesToScore:int
  podInitialBackoffSeconds:int podMaxBackoffSeconds:int profiles:[]Profile extenders:[]Extender
  leaderElection:LeaderElection clientConnection:ClientConnection healthzBindAddress:socket metricsBindAddress:socket
  enableProfiling:token enableContentionProfiling:token delayCacheUntilActive:token
LeaderElection leaseDuration:duration renewDeadline:duration retryPeriod:duration resourceLock:keyword
  leaderElect:token resourceNamespace:token
ClientConnection qps:int burst:int kubeconfig:token acceptContentTypes:token
Profile schedulerName:name percentageOfNodesToScore:int plugins:Plugins pluginConfig:[]PluginConfig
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
ConfigMap apiVersion:apiVersion kind:word metadata:Identity
TypeMeta apiVersion:apiVersion kind:word

NodePool apiVersion:apiVersion kind:word metadata:ObjectMeta count:int zones:[]labelValue allocatable:{}quantity
  labels:{}labelValue taints:[]Taint
Scenario apiVersion:apiVersion kind:word metadata:Identity kubernetes:version seed:int configMap:namespacedName
  steps:[]Step legacy:token
Step apply:objects delete:Target scale:Target restart:Target cordon:Target uncordon:Target drain:Target taint:Target
  label:Target addNodes:AddNodes fail:Target wait:duration expect:Target
Target node:name|[]name|{}labelValue|LabelSelector nodes:name|[]name|{}labelValue|LabelSelector pod:name
  pods:{}labelValue|LabelSelector workload:reference object:reference namespace:name replicas:int add:taint|[]taint
  remove:taint|[]taint set:{}labelValue scheduled:int|Count ready:int|Count unschedulable:int|Count gated:int|Count
  preempted:int|Count evicted:int|Count onNodes:name|[]name|{}labelValue|LabelSelector
  notOnNodes:name|[]name|{}labelValue|LabelSelector maxSkew:{}int message:prose rolledOut:token
AddNodes pool:name like:name count:int zone:labelValue
Count atLeast:int atMost:int
StandInPlugin apiVersion:apiVersion kind:word metadata:Plugin preEnqueue:[]Rule queueSort:[]Rule preFilter:[]Rule
  addPod:[]Rule removePod:[]Rule filter:[]Rule postFilter:[]Rule preScore:[]Rule score:[]Rule normalizeScore:[]Rule
  reserve:[]Rule permit:[]Rule preBind:[]Rule bind:[]Rule postBind:[]Rule
StandInExtender apiVersion:apiVersion kind:word urlPrefix:url filter:[]Rule prioritize:[]Rule preempt:[]Rule
  bind:[]Rule
Rule pods:{}labelValue|LabelSelector podNames:[]name nodes:{}labelValue|LabelSelector nodeNames:[]name status:keyword
  reason:prose score:int scale:keyword timeout:duration quorum:int allow:{}labelValue|LabelSelector
  reject:{}labelValue|LabelSelector evict:{}labelValue|LabelSelector spare:{}labelValue|LabelSelector
)"
