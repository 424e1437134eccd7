// Printed by conformance/schema.py. document/schema.h has the notation.
R"(
admissionregistration.k8s.io/v1 MutatingAdmissionPolicy:admissionregistration.MutatingAdmissionPolicy@36-
  MutatingAdmissionPolicyBinding:admissionregistration.MutatingAdmissionPolicyBinding@36-
  MutatingWebhookConfiguration:admissionregistration.MutatingWebhookConfiguration
  ValidatingAdmissionPolicy:admissionregistration.ValidatingAdmissionPolicy
  ValidatingAdmissionPolicyBinding:admissionregistration.ValidatingAdmissionPolicyBinding
  ValidatingWebhookConfiguration:admissionregistration.ValidatingWebhookConfiguration
admissionregistration.k8s.io/v1alpha1 MutatingAdmissionPolicy:any@32- MutatingAdmissionPolicyBinding:any@32-
  ValidatingAdmissionPolicy:any@-31 ValidatingAdmissionPolicyBinding:any@-31
admissionregistration.k8s.io/v1beta1 MutatingAdmissionPolicy:any@34- MutatingAdmissionPolicyBinding:any@34-
  ValidatingAdmissionPolicy:any@-33 ValidatingAdmissionPolicyBinding:any@-33
apiextensions.k8s.io/v1 CustomResourceDefinition:apiextensions.CustomResourceDefinition
apiregistration.k8s.io/v1 APIService:apiregistration.APIService
apps/v1 ControllerRevision:apps.ControllerRevision DaemonSet:apps.DaemonSet Deployment:apps.Deployment
  ReplicaSet:apps.ReplicaSet StatefulSet:apps.StatefulSet
authentication.k8s.io/v1 SelfSubjectReview:authentication.SelfSubjectReview TokenReview:authentication.TokenReview
authentication.k8s.io/v1alpha1 SelfSubjectReview:any@-31
authentication.k8s.io/v1beta1 SelfSubjectReview:any@-32
authorization.k8s.io/v1 LocalSubjectAccessReview:authorization.LocalSubjectAccessReview
  SelfSubjectAccessReview:authorization.SelfSubjectAccessReview
  SelfSubjectRulesReview:authorization.SelfSubjectRulesReview SubjectAccessReview:authorization.SubjectAccessReview
autoscaling/v1 HorizontalPodAutoscaler:autoscaling.HorizontalPodAutoscaler
autoscaling/v2 HorizontalPodAutoscaler:autoscaling.v2.HorizontalPodAutoscaler
batch/v1 CronJob:batch.CronJob Job:batch.Job
certificates.k8s.io/v1 CertificateSigningRequest:certificates.CertificateSigningRequest
certificates.k8s.io/v1alpha1 ClusterTrustBundle:any PodCertificateRequest:any@34-34
certificates.k8s.io/v1beta1 ClusterTrustBundle:any@33- PodCertificateRequest:any@35-
coordination.k8s.io/v1 Lease:coordination.Lease
coordination.k8s.io/v1alpha1 LeaseCandidate:any@-31
coordination.k8s.io/v1alpha2 LeaseCandidate:any@32-
coordination.k8s.io/v1beta1 LeaseCandidate:any@33-
discovery.k8s.io/v1 EndpointSlice:discovery.EndpointSlice
events.k8s.io/v1 Event:events.Event
flowcontrol.apiserver.k8s.io/v1 FlowSchema:flowcontrol.FlowSchema
  PriorityLevelConfiguration:flowcontrol.PriorityLevelConfiguration
flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema:any@-31 PriorityLevelConfiguration:any@-31
internal.apiserver.k8s.io/v1alpha1 StorageVersion:any
networking.k8s.io/v1 IPAddress:networking.IPAddress@33- Ingress:networking.Ingress IngressClass:networking.IngressClass
  NetworkPolicy:networking.NetworkPolicy ServiceCIDR:networking.ServiceCIDR@33-
networking.k8s.io/v1beta1 IPAddress:any ServiceCIDR:any
node.k8s.io/v1 RuntimeClass:node.RuntimeClass
policy/v1 PodDisruptionBudget:policy.PodDisruptionBudget
rbac.authorization.k8s.io/v1 ClusterRole:rbac.ClusterRole ClusterRoleBinding:rbac.ClusterRoleBinding Role:rbac.Role
  RoleBinding:rbac.RoleBinding
resource.k8s.io/v1 DeviceClass:resource.DeviceClass@34- ResourceClaim:resource.ResourceClaim@34-
  ResourceClaimTemplate:resource.ResourceClaimTemplate@34- ResourceSlice:resource.ResourceSlice@34-
resource.k8s.io/v1alpha3 DeviceClass:any@-33 DeviceTaintRule:any@33- PodSchedulingContext:any@-31 ResourceClaim:any@-33
  ResourceClaimTemplate:any@-33 ResourcePoolStatusRequest:any@36- ResourceSlice:any@-33
resource.k8s.io/v1beta1 DeviceClass:any@32- ResourceClaim:any@32- ResourceClaimTemplate:any@32- ResourceSlice:any@32-
resource.k8s.io/v1beta2 DeviceClass:any@33- DeviceTaintRule:any@36- ResourceClaim:any@33- ResourceClaimTemplate:any@33-
  ResourceSlice:any@33-
scheduling.k8s.io/v1 PriorityClass:scheduling.PriorityClass
scheduling.k8s.io/v1alpha1 Workload:any@35-35
scheduling.k8s.io/v1alpha2 PodGroup:any@36- Workload:any@36-
storage.k8s.io/v1 CSIDriver:storage.CSIDriver CSINode:storage.CSINode CSIStorageCapacity:storage.CSIStorageCapacity
  StorageClass:storage.StorageClass VolumeAttachment:storage.VolumeAttachment
  VolumeAttributesClass:storage.VolumeAttributesClass@34-
storage.k8s.io/v1alpha1 VolumeAttributesClass:any@-34
storage.k8s.io/v1beta1 VolumeAttributesClass:any
storagemigration.k8s.io/v1alpha1 StorageVersionMigration:any@-34
storagemigration.k8s.io/v1beta1 StorageVersionMigration:any@35-
v1 Binding:Binding ConfigMap:ConfigMap Endpoints:Endpoints Event:Event LimitRange:LimitRange Namespace:Namespace
  Node:Node PersistentVolume:PersistentVolume PersistentVolumeClaim:PersistentVolumeClaim Pod:Pod
  PodTemplate:PodTemplate ReplicationController:ReplicationController ResourceQuota:ResourceQuota Secret:Secret
  Service:Service ServiceAccount:ServiceAccount
AWSElasticBlockStoreVolumeSource fsType:string partition:int readOnly:bool volumeID:string
Affinity nodeAffinity:NodeAffinity podAffinity:PodAffinity podAntiAffinity:PodAntiAffinity
AppArmorProfile localhostProfile:string type:string
AttachedVolume devicePath:string name:string
AzureDiskVolumeSource cachingMode:string diskName:string diskURI:string fsType:string kind:string readOnly:bool
AzureFilePersistentVolumeSource readOnly:bool secretName:string secretNamespace:string shareName:string
AzureFileVolumeSource readOnly:bool secretName:string shareName:string
Binding apiVersion:string kind:string metadata:ObjectMeta target:ObjectReference;;;atomic
CSIPersistentVolumeSource controllerExpandSecretRef:SecretReference;;;atomic
  controllerPublishSecretRef:SecretReference;;;atomic driver:string fsType:string
  nodeExpandSecretRef:SecretReference;;;atomic nodePublishSecretRef:SecretReference;;;atomic
  nodeStageSecretRef:SecretReference;;;atomic readOnly:bool volumeAttributes:{}string volumeHandle:string
CSIVolumeSource driver:string fsType:string nodePublishSecretRef:LocalObjectReference;;;atomic readOnly:bool
  volumeAttributes:{}string
Capabilities add:[]string drop:[]string
CephFSPersistentVolumeSource monitors:[]string path:string readOnly:bool secretFile:string
  secretRef:SecretReference;;;atomic user:string
CephFSVolumeSource monitors:[]string path:string readOnly:bool secretFile:string secretRef:LocalObjectReference;;;atomic
  user:string
CinderPersistentVolumeSource fsType:string readOnly:bool secretRef:SecretReference;;;atomic volumeID:string
CinderVolumeSource fsType:string readOnly:bool secretRef:LocalObjectReference;;;atomic volumeID:string
ClientIPConfig timeoutSeconds:int
ClusterTrustBundleProjection labelSelector:LabelSelector;;;atomic name:string optional:bool path:string
  signerName:string
Condition lastTransitionTime:string message:string observedGeneration:int reason:string status:string type:string
ConfigMap apiVersion:string binaryData:{}any data:{}string immutable:bool kind:string metadata:ObjectMeta
ConfigMapEnvSource name:string optional:bool
ConfigMapKeySelector key:string name:string optional:bool
ConfigMapNodeConfigSource kubeletConfigKey:string name:string namespace:string resourceVersion:string uid:string
ConfigMapProjection items:[]KeyToPath name:string optional:bool
ConfigMapVolumeSource defaultMode:int items:[]KeyToPath name:string optional:bool
Container args:[]string command:[]string env:[]EnvVar;merge;name envFrom:[]EnvFromSource image:string
  imagePullPolicy:string lifecycle:Lifecycle livenessProbe:Probe name:string
  ports:[]ContainerPort;merge;containerPort;containerPort,protocol readinessProbe:Probe
  resizePolicy:[]ContainerResizePolicy resources:ResourceRequirements restartPolicy:string
  restartPolicyRules:[]ContainerRestartRule@34- securityContext:SecurityContext startupProbe:Probe stdin:bool
  stdinOnce:bool terminationMessagePath:string terminationMessagePolicy:string tty:bool
  volumeDevices:[]VolumeDevice;merge;devicePath volumeMounts:[]VolumeMount;merge;mountPath workingDir:string
ContainerExtendedResourceRequest containerName:string requestName:string resourceName:string
ContainerImage names:[]string sizeBytes:int
ContainerPort containerPort:int hostIP:string hostPort:int name:string protocol:string
ContainerResizePolicy resourceName:string restartPolicy:string
ContainerRestartRule action:string exitCodes:ContainerRestartRuleOnExitCodes
ContainerRestartRuleOnExitCodes operator:string values:[]int;;;set
ContainerState running:ContainerStateRunning terminated:ContainerStateTerminated waiting:ContainerStateWaiting
ContainerStateRunning startedAt:string
ContainerStateTerminated containerID:string exitCode:int finishedAt:string message:string reason:string signal:int
  startedAt:string
ContainerStateWaiting message:string reason:string
ContainerStatus allocatedResources:{}quantity allocatedResourcesStatus:[]ResourceStatus;merge;name containerID:string
  image:string imageID:string lastState:ContainerState name:string ready:bool resources:ResourceRequirements
  restartCount:int started:bool state:ContainerState stopSignal:string@33- user:ContainerUser
  volumeMounts:[]VolumeMountStatus;merge;mountPath
ContainerUser linux:LinuxContainerUser
DaemonEndpoint Port:int
DownwardAPIProjection items:[]DownwardAPIVolumeFile
DownwardAPIVolumeFile fieldRef:ObjectFieldSelector;;;atomic mode:int path:string
  resourceFieldRef:ResourceFieldSelector;;;atomic
DownwardAPIVolumeSource defaultMode:int items:[]DownwardAPIVolumeFile
EmptyDirVolumeSource medium:string sizeLimit:quantity
EndpointAddress hostname:string ip:string nodeName:string targetRef:ObjectReference;;;atomic
EndpointPort appProtocol:string name:string port:int protocol:string
EndpointSubset addresses:[]EndpointAddress notReadyAddresses:[]EndpointAddress ports:[]EndpointPort
Endpoints apiVersion:string kind:string metadata:ObjectMeta subsets:[]EndpointSubset
EnvFromSource configMapRef:ConfigMapEnvSource prefix:string secretRef:SecretEnvSource
EnvVar name:string value:string valueFrom:EnvVarSource
EnvVarSource configMapKeyRef:ConfigMapKeySelector;;;atomic fieldRef:ObjectFieldSelector;;;atomic
  fileKeyRef:FileKeySelector;;;atomic@34- resourceFieldRef:ResourceFieldSelector;;;atomic
  secretKeyRef:SecretKeySelector;;;atomic
EphemeralContainer args:[]string command:[]string env:[]EnvVar;merge;name envFrom:[]EnvFromSource image:string
  imagePullPolicy:string lifecycle:Lifecycle livenessProbe:Probe name:string
  ports:[]ContainerPort;merge;containerPort;containerPort,protocol readinessProbe:Probe
  resizePolicy:[]ContainerResizePolicy resources:ResourceRequirements restartPolicy:string
  restartPolicyRules:[]ContainerRestartRule@34- securityContext:SecurityContext startupProbe:Probe stdin:bool
  stdinOnce:bool targetContainerName:string terminationMessagePath:string terminationMessagePolicy:string tty:bool
  volumeDevices:[]VolumeDevice;merge;devicePath volumeMounts:[]VolumeMount;merge;mountPath workingDir:string
EphemeralVolumeSource volumeClaimTemplate:PersistentVolumeClaimTemplate
Event action:string apiVersion:string count:int eventTime:string firstTimestamp:string
  involvedObject:ObjectReference;;;atomic kind:string lastTimestamp:string message:string metadata:ObjectMeta
  reason:string related:ObjectReference;;;atomic reportingComponent:string reportingInstance:string series:EventSeries
  source:EventSource type:string
EventSeries count:int lastObservedTime:string
EventSource component:string host:string
ExecAction command:[]string
FCVolumeSource fsType:string lun:int readOnly:bool targetWWNs:[]string wwids:[]string
FieldSelectorRequirement key:string operator:string values:[]string
FileKeySelector key:string optional:bool path:string volumeName:string
FlexPersistentVolumeSource driver:string fsType:string options:{}string readOnly:bool secretRef:SecretReference;;;atomic
FlexVolumeSource driver:string fsType:string options:{}string readOnly:bool secretRef:LocalObjectReference;;;atomic
FlockerVolumeSource datasetName:string datasetUUID:string
GCEPersistentDiskVolumeSource fsType:string partition:int pdName:string readOnly:bool
GRPCAction port:int service:string
GitRepoVolumeSource directory:string repository:string revision:string
GlusterfsPersistentVolumeSource endpoints:string endpointsNamespace:string path:string readOnly:bool
GlusterfsVolumeSource endpoints:string path:string readOnly:bool
HTTPGetAction host:string httpHeaders:[]HTTPHeader path:string port:int|string scheme:string
HTTPHeader name:string value:string
HostAlias hostnames:[]string ip:string
HostIP ip:string
HostPathVolumeSource path:string type:string
ISCSIPersistentVolumeSource chapAuthDiscovery:bool chapAuthSession:bool fsType:string initiatorName:string iqn:string
  iscsiInterface:string lun:int portals:[]string readOnly:bool secretRef:SecretReference;;;atomic targetPortal:string
ISCSIVolumeSource chapAuthDiscovery:bool chapAuthSession:bool fsType:string initiatorName:string iqn:string
  iscsiInterface:string lun:int portals:[]string readOnly:bool secretRef:LocalObjectReference;;;atomic
  targetPortal:string
ImageVolumeSource pullPolicy:string reference:string
ImageVolumeStatus imageRef:string
KeyToPath key:string mode:int path:string
LabelSelector matchExpressions:[]LabelSelectorRequirement matchLabels:{}string
LabelSelectorRequirement key:string operator:string values:[]string
Lifecycle postStart:LifecycleHandler preStop:LifecycleHandler stopSignal:string@33-
LifecycleHandler exec:ExecAction httpGet:HTTPGetAction sleep:SleepAction tcpSocket:TCPSocketAction
LimitRange apiVersion:string kind:string metadata:ObjectMeta spec:LimitRangeSpec
LimitRangeItem default:{}quantity defaultRequest:{}quantity max:{}quantity maxLimitRequestRatio:{}quantity
  min:{}quantity type:string
LimitRangeSpec limits:[]LimitRangeItem
LinuxContainerUser gid:int supplementalGroups:[]int uid:int
LoadBalancerIngress hostname:string ip:string ipMode:string ports:[]PortStatus
LoadBalancerStatus ingress:[]LoadBalancerIngress
LocalObjectReference name:string
LocalVolumeSource fsType:string path:string
ManagedFieldsEntry apiVersion:string fieldsType:string fieldsV1:any manager:string operation:string subresource:string
  time:string
ModifyVolumeStatus status:string targetVolumeAttributesClassName:string
NFSVolumeSource path:string readOnly:bool server:string
Namespace apiVersion:string kind:string metadata:ObjectMeta spec:NamespaceSpec status:NamespaceStatus
NamespaceCondition lastTransitionTime:string message:string reason:string status:string type:string
NamespaceSpec finalizers:[]string
NamespaceStatus conditions:[]NamespaceCondition;merge;type phase:string
Node apiVersion:string kind:string metadata:ObjectMeta spec:NodeSpec status:NodeStatus
NodeAddress address:string type:string
NodeAffinity preferredDuringSchedulingIgnoredDuringExecution:[]PreferredSchedulingTerm
  requiredDuringSchedulingIgnoredDuringExecution:NodeSelector;;;atomic
NodeAllocatableResourceClaimStatus containers:[]string;;;set resourceClaimName:string resources:{}quantity
NodeCondition lastHeartbeatTime:string lastTransitionTime:string message:string reason:string status:string type:string
NodeConfigSource configMap:ConfigMapNodeConfigSource
NodeConfigStatus active:NodeConfigSource assigned:NodeConfigSource error:string lastKnownGood:NodeConfigSource
NodeDaemonEndpoints kubeletEndpoint:DaemonEndpoint
NodeFeatures supplementalGroupsPolicy:bool
NodeRuntimeHandler features:NodeRuntimeHandlerFeatures name:string
NodeRuntimeHandlerFeatures recursiveReadOnlyMounts:bool userNamespaces:bool
NodeSelector nodeSelectorTerms:[]NodeSelectorTerm
NodeSelectorRequirement key:string operator:string values:[]string
NodeSelectorTerm matchExpressions:[]NodeSelectorRequirement matchFields:[]NodeSelectorRequirement
NodeSpec configSource:NodeConfigSource externalID:string podCIDR:string podCIDRs:[]string;merge;;set providerID:string
  taints:[]Taint unschedulable:bool
NodeStatus addresses:[]NodeAddress;merge;type allocatable:{}quantity capacity:{}quantity
  conditions:[]NodeCondition;merge;type config:NodeConfigStatus daemonEndpoints:NodeDaemonEndpoints
  declaredFeatures:[]string@35- features:NodeFeatures images:[]ContainerImage nodeInfo:NodeSystemInfo phase:string
  runtimeHandlers:[]NodeRuntimeHandler volumesAttached:[]AttachedVolume volumesInUse:[]string
NodeSwapStatus capacity:int
NodeSystemInfo architecture:string bootID:string containerRuntimeVersion:string kernelVersion:string
  kubeProxyVersion:string kubeletVersion:string machineID:string operatingSystem:string osImage:string
  swap:NodeSwapStatus@33- systemUUID:string
ObjectFieldSelector apiVersion:string fieldPath:string
ObjectMeta annotations:{}string creationTimestamp:string deletionGracePeriodSeconds:int deletionTimestamp:string
  finalizers:[]string;merge;;set generateName:string generation:int labels:{}string managedFields:[]ManagedFieldsEntry
  name:string namespace:string ownerReferences:[]OwnerReference;merge;uid resourceVersion:string selfLink:string
  uid:string
ObjectReference apiVersion:string fieldPath:string kind:string name:string namespace:string resourceVersion:string
  uid:string
OwnerReference apiVersion:string blockOwnerDeletion:bool controller:bool kind:string name:string uid:string
PersistentVolume apiVersion:string kind:string metadata:ObjectMeta spec:PersistentVolumeSpec
  status:PersistentVolumeStatus
PersistentVolumeClaim apiVersion:string kind:string metadata:ObjectMeta spec:PersistentVolumeClaimSpec
  status:PersistentVolumeClaimStatus
PersistentVolumeClaimCondition lastProbeTime:string lastTransitionTime:string message:string reason:string status:string
  type:string
PersistentVolumeClaimSpec accessModes:[]string dataSource:TypedLocalObjectReference;;;atomic
  dataSourceRef:TypedObjectReference resources:VolumeResourceRequirements selector:LabelSelector;;;atomic
  storageClassName:string volumeAttributesClassName:string volumeMode:string volumeName:string
PersistentVolumeClaimStatus accessModes:[]string allocatedResourceStatuses:{}string allocatedResources:{}quantity
  capacity:{}quantity conditions:[]PersistentVolumeClaimCondition;merge;type currentVolumeAttributesClassName:string
  modifyVolumeStatus:ModifyVolumeStatus phase:string
PersistentVolumeClaimTemplate metadata:ObjectMeta spec:PersistentVolumeClaimSpec
PersistentVolumeClaimVolumeSource claimName:string readOnly:bool
PersistentVolumeSpec accessModes:[]string awsElasticBlockStore:AWSElasticBlockStoreVolumeSource
  azureDisk:AzureDiskVolumeSource azureFile:AzureFilePersistentVolumeSource capacity:{}quantity
  cephfs:CephFSPersistentVolumeSource cinder:CinderPersistentVolumeSource claimRef:ObjectReference
  csi:CSIPersistentVolumeSource fc:FCVolumeSource flexVolume:FlexPersistentVolumeSource flocker:FlockerVolumeSource
  gcePersistentDisk:GCEPersistentDiskVolumeSource glusterfs:GlusterfsPersistentVolumeSource
  hostPath:HostPathVolumeSource iscsi:ISCSIPersistentVolumeSource local:LocalVolumeSource mountOptions:[]string
  nfs:NFSVolumeSource nodeAffinity:VolumeNodeAffinity persistentVolumeReclaimPolicy:string
  photonPersistentDisk:PhotonPersistentDiskVolumeSource portworxVolume:PortworxVolumeSource quobyte:QuobyteVolumeSource
  rbd:RBDPersistentVolumeSource scaleIO:ScaleIOPersistentVolumeSource storageClassName:string
  storageos:StorageOSPersistentVolumeSource volumeAttributesClassName:string volumeMode:string
  vsphereVolume:VsphereVirtualDiskVolumeSource
PersistentVolumeStatus lastPhaseTransitionTime:string message:string phase:string reason:string
PhotonPersistentDiskVolumeSource fsType:string pdID:string
Pod apiVersion:string kind:string metadata:ObjectMeta spec:PodSpec status:PodStatus
PodAffinity preferredDuringSchedulingIgnoredDuringExecution:[]WeightedPodAffinityTerm
  requiredDuringSchedulingIgnoredDuringExecution:[]PodAffinityTerm
PodAffinityTerm labelSelector:LabelSelector;;;atomic matchLabelKeys:[]string mismatchLabelKeys:[]string
  namespaceSelector:LabelSelector;;;atomic namespaces:[]string topologyKey:string
PodAntiAffinity preferredDuringSchedulingIgnoredDuringExecution:[]WeightedPodAffinityTerm
  requiredDuringSchedulingIgnoredDuringExecution:[]PodAffinityTerm
PodCertificateProjection certificateChainPath:string credentialBundlePath:string keyPath:string keyType:string
  maxExpirationSeconds:int signerName:string userAnnotations:{}string@35-
PodCondition lastProbeTime:string lastTransitionTime:string message:string observedGeneration:int@33- reason:string
  status:string type:string
PodDNSConfig nameservers:[]string options:[]PodDNSConfigOption searches:[]string
PodDNSConfigOption name:string value:string
PodExtendedResourceClaimStatus requestMappings:[]ContainerExtendedResourceRequest resourceClaimName:string
PodIP ip:string
PodOS name:string
PodReadinessGate conditionType:string
PodResourceClaim name:string resourceClaimName:string resourceClaimTemplateName:string
PodResourceClaimStatus name:string resourceClaimName:string
PodSchedulingGate name:string
PodSchedulingGroup podGroupName:string
PodSecurityContext appArmorProfile:AppArmorProfile fsGroup:int fsGroupChangePolicy:string runAsGroup:int
  runAsNonRoot:bool runAsUser:int seLinuxChangePolicy:string@32- seLinuxOptions:SELinuxOptions
  seccompProfile:SeccompProfile supplementalGroups:[]int supplementalGroupsPolicy:string sysctls:[]Sysctl
  windowsOptions:WindowsSecurityContextOptions
PodSpec activeDeadlineSeconds:int affinity:Affinity automountServiceAccountToken:bool containers:[]Container;merge;name
  dnsConfig:PodDNSConfig dnsPolicy:string enableServiceLinks:bool ephemeralContainers:[]EphemeralContainer;merge;name
  hostAliases:[]HostAlias;merge;ip hostIPC:bool hostNetwork:bool hostPID:bool hostUsers:bool hostname:string
  hostnameOverride:string@34- imagePullSecrets:[]LocalObjectReference;merge;name initContainers:[]Container;merge;name
  nodeName:string nodeSelector:{}string;;;atomic os:PodOS overhead:{}quantity preemptionPolicy:string priority:int
  priorityClassName:string readinessGates:[]PodReadinessGate resourceClaims:[]PodResourceClaim;merge,retainKeys;name
  resources:ResourceRequirements@32- restartPolicy:string runtimeClassName:string schedulerName:string
  schedulingGates:[]PodSchedulingGate;merge;name schedulingGroup:PodSchedulingGroup@36-
  securityContext:PodSecurityContext serviceAccount:string serviceAccountName:string setHostnameAsFQDN:bool
  shareProcessNamespace:bool subdomain:string terminationGracePeriodSeconds:int tolerations:[]Toleration
  topologySpreadConstraints:[]TopologySpreadConstraint;merge;topologyKey;topologyKey,whenUnsatisfiable
  volumes:[]Volume;merge,retainKeys;name workloadRef:WorkloadReference@35-35
PodStatus allocatedResources:{}quantity@35- conditions:[]PodCondition;merge;type containerStatuses:[]ContainerStatus
  ephemeralContainerStatuses:[]ContainerStatus extendedResourceClaimStatus:PodExtendedResourceClaimStatus@34-
  hostIP:string hostIPs:[]HostIP;merge;ip;atomic initContainerStatuses:[]ContainerStatus message:string
  nodeAllocatableResourceClaimStatuses:[]NodeAllocatableResourceClaimStatus@36- nominatedNodeName:string
  observedGeneration:int@33- phase:string podIP:string podIPs:[]PodIP;merge;ip qosClass:string reason:string
  resize:string resourceClaimStatuses:[]PodResourceClaimStatus;merge,retainKeys;name resources:ResourceRequirements@35-
  startTime:string
PodTemplate apiVersion:string kind:string metadata:ObjectMeta template:PodTemplateSpec
PodTemplateSpec metadata:ObjectMeta spec:PodSpec
PortStatus error:string port:int protocol:string
PortworxVolumeSource fsType:string readOnly:bool volumeID:string
PreferredSchedulingTerm preference:NodeSelectorTerm;;;atomic weight:int
Probe exec:ExecAction failureThreshold:int grpc:GRPCAction httpGet:HTTPGetAction initialDelaySeconds:int
  periodSeconds:int successThreshold:int tcpSocket:TCPSocketAction terminationGracePeriodSeconds:int timeoutSeconds:int
ProjectedVolumeSource defaultMode:int sources:[]VolumeProjection
QuobyteVolumeSource group:string readOnly:bool registry:string tenant:string user:string volume:string
RBDPersistentVolumeSource fsType:string image:string keyring:string monitors:[]string pool:string readOnly:bool
  secretRef:SecretReference;;;atomic user:string
RBDVolumeSource fsType:string image:string keyring:string monitors:[]string pool:string readOnly:bool
  secretRef:LocalObjectReference;;;atomic user:string
ReplicationController apiVersion:string kind:string metadata:ObjectMeta spec:ReplicationControllerSpec
  status:ReplicationControllerStatus
ReplicationControllerCondition lastTransitionTime:string message:string reason:string status:string type:string
ReplicationControllerSpec minReadySeconds:int replicas:int selector:{}string;;;atomic template:PodTemplateSpec
ReplicationControllerStatus availableReplicas:int conditions:[]ReplicationControllerCondition;merge;type
  fullyLabeledReplicas:int observedGeneration:int readyReplicas:int replicas:int
ResourceClaim name:string request:string
ResourceFieldSelector containerName:string divisor:quantity resource:string
ResourceHealth health:string message:string@36- resourceID:string
ResourceQuota apiVersion:string kind:string metadata:ObjectMeta spec:ResourceQuotaSpec status:ResourceQuotaStatus
ResourceQuotaSpec hard:{}quantity scopeSelector:ScopeSelector;;;atomic scopes:[]string
ResourceQuotaStatus hard:{}quantity used:{}quantity
ResourceRequirements claims:[]ResourceClaim;;;name limits:{}quantity requests:{}quantity
ResourceStatus name:string resources:[]ResourceHealth;;;resourceID
SELinuxOptions level:string role:string type:string user:string
ScaleIOPersistentVolumeSource fsType:string gateway:string protectionDomain:string readOnly:bool
  secretRef:SecretReference;;;atomic sslEnabled:bool storageMode:string storagePool:string system:string
  volumeName:string
ScaleIOVolumeSource fsType:string gateway:string protectionDomain:string readOnly:bool
  secretRef:LocalObjectReference;;;atomic sslEnabled:bool storageMode:string storagePool:string system:string
  volumeName:string
ScopeSelector matchExpressions:[]ScopedResourceSelectorRequirement
ScopedResourceSelectorRequirement operator:string scopeName:string values:[]string
SeccompProfile localhostProfile:string type:string
Secret apiVersion:string data:{}any immutable:bool kind:string metadata:ObjectMeta stringData:{}string type:string
SecretEnvSource name:string optional:bool
SecretKeySelector key:string name:string optional:bool
SecretProjection items:[]KeyToPath name:string optional:bool
SecretReference name:string namespace:string
SecretVolumeSource defaultMode:int items:[]KeyToPath optional:bool secretName:string
SecurityContext allowPrivilegeEscalation:bool appArmorProfile:AppArmorProfile capabilities:Capabilities privileged:bool
  procMount:string readOnlyRootFilesystem:bool runAsGroup:int runAsNonRoot:bool runAsUser:int
  seLinuxOptions:SELinuxOptions seccompProfile:SeccompProfile windowsOptions:WindowsSecurityContextOptions
Service apiVersion:string kind:string metadata:ObjectMeta spec:ServiceSpec status:ServiceStatus
ServiceAccount apiVersion:string automountServiceAccountToken:bool imagePullSecrets:[]LocalObjectReference kind:string
  metadata:ObjectMeta secrets:[]ObjectReference;merge;name
ServiceAccountTokenProjection audience:string expirationSeconds:int path:string
ServicePort appProtocol:string name:string nodePort:int port:int protocol:string targetPort:int|string
ServiceSpec allocateLoadBalancerNodePorts:bool clusterIP:string clusterIPs:[]string externalIPs:[]string
  externalName:string externalTrafficPolicy:string healthCheckNodePort:int internalTrafficPolicy:string
  ipFamilies:[]string ipFamilyPolicy:string loadBalancerClass:string loadBalancerIP:string
  loadBalancerSourceRanges:[]string ports:[]ServicePort;merge;port;port,protocol publishNotReadyAddresses:bool
  selector:{}string;;;atomic sessionAffinity:string sessionAffinityConfig:SessionAffinityConfig
  trafficDistribution:string type:string
ServiceStatus conditions:[]Condition;merge;type loadBalancer:LoadBalancerStatus
SessionAffinityConfig clientIP:ClientIPConfig
SleepAction seconds:int
StorageOSPersistentVolumeSource fsType:string readOnly:bool secretRef:ObjectReference;;;atomic volumeName:string
  volumeNamespace:string
StorageOSVolumeSource fsType:string readOnly:bool secretRef:LocalObjectReference;;;atomic volumeName:string
  volumeNamespace:string
Sysctl name:string value:string
TCPSocketAction host:string port:int|string
Taint effect:string key:string timeAdded:string value:string
Toleration effect:string key:string operator:string tolerationSeconds:int value:string
TopologySelectorLabelRequirement key:string values:[]string
TopologySelectorTerm matchLabelExpressions:[]TopologySelectorLabelRequirement
TopologySpreadConstraint labelSelector:LabelSelector;;;atomic matchLabelKeys:[]string maxSkew:int minDomains:int
  nodeAffinityPolicy:string nodeTaintsPolicy:string topologyKey:string whenUnsatisfiable:string
TypedLocalObjectReference apiGroup:string kind:string name:string
TypedObjectReference apiGroup:string kind:string name:string namespace:string
Volume awsElasticBlockStore:AWSElasticBlockStoreVolumeSource azureDisk:AzureDiskVolumeSource
  azureFile:AzureFileVolumeSource cephfs:CephFSVolumeSource cinder:CinderVolumeSource configMap:ConfigMapVolumeSource
  csi:CSIVolumeSource downwardAPI:DownwardAPIVolumeSource emptyDir:EmptyDirVolumeSource ephemeral:EphemeralVolumeSource
  fc:FCVolumeSource flexVolume:FlexVolumeSource flocker:FlockerVolumeSource
  gcePersistentDisk:GCEPersistentDiskVolumeSource gitRepo:GitRepoVolumeSource glusterfs:GlusterfsVolumeSource
  hostPath:HostPathVolumeSource image:ImageVolumeSource iscsi:ISCSIVolumeSource name:string nfs:NFSVolumeSource
  persistentVolumeClaim:PersistentVolumeClaimVolumeSource photonPersistentDisk:PhotonPersistentDiskVolumeSource
  portworxVolume:PortworxVolumeSource projected:ProjectedVolumeSource quobyte:QuobyteVolumeSource rbd:RBDVolumeSource
  scaleIO:ScaleIOVolumeSource secret:SecretVolumeSource storageos:StorageOSVolumeSource
  vsphereVolume:VsphereVirtualDiskVolumeSource
VolumeDevice devicePath:string name:string
VolumeMount mountPath:string mountPropagation:string name:string readOnly:bool recursiveReadOnly:string subPath:string
  subPathExpr:string
VolumeMountStatus mountPath:string name:string readOnly:bool recursiveReadOnly:string volumeStatus:VolumeStatus@36-
VolumeNodeAffinity required:NodeSelector;;;atomic
VolumeProjection clusterTrustBundle:ClusterTrustBundleProjection configMap:ConfigMapProjection
  downwardAPI:DownwardAPIProjection podCertificate:PodCertificateProjection@34- secret:SecretProjection
  serviceAccountToken:ServiceAccountTokenProjection
VolumeResourceRequirements limits:{}quantity requests:{}quantity
VolumeStatus image:ImageVolumeStatus
VsphereVirtualDiskVolumeSource fsType:string storagePolicyID:string storagePolicyName:string volumePath:string
WeightedPodAffinityTerm podAffinityTerm:PodAffinityTerm weight:int
WindowsSecurityContextOptions gmsaCredentialSpec:string gmsaCredentialSpecName:string hostProcess:bool
  runAsUserName:string
WorkloadReference name:string podGroup:string podGroupReplicaKey:string
admissionregistration.ApplyConfiguration expression:string
admissionregistration.AuditAnnotation key:string valueExpression:string
admissionregistration.ExpressionWarning fieldRef:string warning:string
admissionregistration.JSONPatch expression:string
admissionregistration.MatchCondition expression:string name:string
admissionregistration.MatchResources excludeResourceRules:[]admissionregistration.NamedRuleWithOperations
  matchPolicy:string namespaceSelector:LabelSelector;;;atomic objectSelector:LabelSelector;;;atomic
  resourceRules:[]admissionregistration.NamedRuleWithOperations
admissionregistration.MutatingAdmissionPolicy apiVersion:string kind:string metadata:ObjectMeta
  spec:admissionregistration.MutatingAdmissionPolicySpec
admissionregistration.MutatingAdmissionPolicyBinding apiVersion:string kind:string metadata:ObjectMeta
  spec:admissionregistration.MutatingAdmissionPolicyBindingSpec
admissionregistration.MutatingAdmissionPolicyBindingSpec matchResources:admissionregistration.MatchResources;;;atomic
  paramRef:admissionregistration.ParamRef;;;atomic policyName:string
admissionregistration.MutatingAdmissionPolicySpec failurePolicy:string
  matchConditions:[]admissionregistration.MatchCondition;merge;name
  matchConstraints:admissionregistration.MatchResources;;;atomic mutations:[]admissionregistration.Mutation
  paramKind:admissionregistration.ParamKind;;;atomic reinvocationPolicy:string
  variables:[]admissionregistration.Variable
admissionregistration.MutatingWebhook admissionReviewVersions:[]string
  clientConfig:admissionregistration.WebhookClientConfig failurePolicy:string
  matchConditions:[]admissionregistration.MatchCondition;merge;name matchPolicy:string name:string
  namespaceSelector:LabelSelector;;;atomic objectSelector:LabelSelector;;;atomic reinvocationPolicy:string
  rules:[]admissionregistration.RuleWithOperations sideEffects:string timeoutSeconds:int
admissionregistration.MutatingWebhookConfiguration apiVersion:string kind:string metadata:ObjectMeta
  webhooks:[]admissionregistration.MutatingWebhook;merge;name
admissionregistration.Mutation applyConfiguration:admissionregistration.ApplyConfiguration
  jsonPatch:admissionregistration.JSONPatch patchType:string
admissionregistration.NamedRuleWithOperations apiGroups:[]string apiVersions:[]string operations:[]string
  resourceNames:[]string resources:[]string scope:string
admissionregistration.ParamKind apiVersion:string kind:string
admissionregistration.ParamRef name:string namespace:string parameterNotFoundAction:string
  selector:LabelSelector;;;atomic
admissionregistration.RuleWithOperations apiGroups:[]string apiVersions:[]string operations:[]string resources:[]string
  scope:string
admissionregistration.ServiceReference name:string namespace:string path:string port:int
admissionregistration.TypeChecking expressionWarnings:[]admissionregistration.ExpressionWarning
admissionregistration.ValidatingAdmissionPolicy apiVersion:string kind:string metadata:ObjectMeta
  spec:admissionregistration.ValidatingAdmissionPolicySpec status:admissionregistration.ValidatingAdmissionPolicyStatus
admissionregistration.ValidatingAdmissionPolicyBinding apiVersion:string kind:string metadata:ObjectMeta
  spec:admissionregistration.ValidatingAdmissionPolicyBindingSpec
admissionregistration.ValidatingAdmissionPolicyBindingSpec matchResources:admissionregistration.MatchResources;;;atomic
  paramRef:admissionregistration.ParamRef;;;atomic policyName:string validationActions:[]string;;;set
admissionregistration.ValidatingAdmissionPolicySpec auditAnnotations:[]admissionregistration.AuditAnnotation
  failurePolicy:string matchConditions:[]admissionregistration.MatchCondition;merge;name
  matchConstraints:admissionregistration.MatchResources;;;atomic paramKind:admissionregistration.ParamKind;;;atomic
  validations:[]admissionregistration.Validation variables:[]admissionregistration.Variable;merge;name
admissionregistration.ValidatingAdmissionPolicyStatus conditions:[]Condition;;;type observedGeneration:int
  typeChecking:admissionregistration.TypeChecking
admissionregistration.ValidatingWebhook admissionReviewVersions:[]string
  clientConfig:admissionregistration.WebhookClientConfig failurePolicy:string
  matchConditions:[]admissionregistration.MatchCondition;merge;name matchPolicy:string name:string
  namespaceSelector:LabelSelector;;;atomic objectSelector:LabelSelector;;;atomic
  rules:[]admissionregistration.RuleWithOperations sideEffects:string timeoutSeconds:int
admissionregistration.ValidatingWebhookConfiguration apiVersion:string kind:string metadata:ObjectMeta
  webhooks:[]admissionregistration.ValidatingWebhook;merge;name
admissionregistration.Validation expression:string message:string messageExpression:string reason:string
admissionregistration.Variable expression:string name:string
admissionregistration.WebhookClientConfig caBundle:any service:admissionregistration.ServiceReference url:string
apiextensions.CustomResourceDefinition apiVersion:string kind:string metadata:ObjectMeta spec:any status:any
apiregistration.APIService apiVersion:string kind:string metadata:ObjectMeta spec:apiregistration.APIServiceSpec
  status:apiregistration.APIServiceStatus
apiregistration.APIServiceCondition lastTransitionTime:string message:string reason:string status:string type:string
apiregistration.APIServiceSpec caBundle:any group:string groupPriorityMinimum:int insecureSkipTLSVerify:bool
  service:apiregistration.ServiceReference version:string versionPriority:int
apiregistration.APIServiceStatus conditions:[]apiregistration.APIServiceCondition;merge;type
apiregistration.ServiceReference name:string namespace:string port:int
apps.ControllerRevision apiVersion:string data:any kind:string metadata:ObjectMeta revision:int
apps.DaemonSet apiVersion:string kind:string metadata:ObjectMeta spec:apps.DaemonSetSpec status:apps.DaemonSetStatus
apps.DaemonSetCondition lastTransitionTime:string message:string reason:string status:string type:string
apps.DaemonSetSpec minReadySeconds:int revisionHistoryLimit:int selector:LabelSelector;;;atomic template:PodTemplateSpec
  updateStrategy:apps.DaemonSetUpdateStrategy
apps.DaemonSetStatus collisionCount:int conditions:[]apps.DaemonSetCondition;merge;type currentNumberScheduled:int
  desiredNumberScheduled:int numberAvailable:int numberMisscheduled:int numberReady:int numberUnavailable:int
  observedGeneration:int updatedNumberScheduled:int
apps.DaemonSetUpdateStrategy rollingUpdate:apps.RollingUpdateDaemonSet type:string
apps.Deployment apiVersion:string kind:string metadata:ObjectMeta spec:apps.DeploymentSpec status:apps.DeploymentStatus
apps.DeploymentCondition lastTransitionTime:string lastUpdateTime:string message:string reason:string status:string
  type:string
apps.DeploymentSpec minReadySeconds:int paused:bool progressDeadlineSeconds:int replicas:int revisionHistoryLimit:int
  selector:LabelSelector;;;atomic strategy:apps.DeploymentStrategy;retainKeys template:PodTemplateSpec
apps.DeploymentStatus availableReplicas:int collisionCount:int conditions:[]apps.DeploymentCondition;merge;type
  observedGeneration:int readyReplicas:int replicas:int terminatingReplicas:int@33- unavailableReplicas:int
  updatedReplicas:int
apps.DeploymentStrategy rollingUpdate:apps.RollingUpdateDeployment type:string
apps.ReplicaSet apiVersion:string kind:string metadata:ObjectMeta spec:apps.ReplicaSetSpec status:apps.ReplicaSetStatus
apps.ReplicaSetCondition lastTransitionTime:string message:string reason:string status:string type:string
apps.ReplicaSetSpec minReadySeconds:int replicas:int selector:LabelSelector;;;atomic template:PodTemplateSpec
apps.ReplicaSetStatus availableReplicas:int conditions:[]apps.ReplicaSetCondition;merge;type fullyLabeledReplicas:int
  observedGeneration:int readyReplicas:int replicas:int terminatingReplicas:int@33-
apps.RollingUpdateDaemonSet maxSurge:int|string maxUnavailable:int|string
apps.RollingUpdateDeployment maxSurge:int|string maxUnavailable:int|string
apps.RollingUpdateStatefulSetStrategy maxUnavailable:int|string partition:int
apps.StatefulSet apiVersion:string kind:string metadata:ObjectMeta spec:apps.StatefulSetSpec
  status:apps.StatefulSetStatus
apps.StatefulSetCondition lastTransitionTime:string message:string reason:string status:string type:string
apps.StatefulSetOrdinals start:int
apps.StatefulSetPersistentVolumeClaimRetentionPolicy whenDeleted:string whenScaled:string
apps.StatefulSetSpec minReadySeconds:int ordinals:apps.StatefulSetOrdinals
  persistentVolumeClaimRetentionPolicy:apps.StatefulSetPersistentVolumeClaimRetentionPolicy podManagementPolicy:string
  replicas:int revisionHistoryLimit:int selector:LabelSelector;;;atomic serviceName:string template:PodTemplateSpec
  updateStrategy:apps.StatefulSetUpdateStrategy volumeClaimTemplates:[]PersistentVolumeClaim
apps.StatefulSetStatus availableReplicas:int collisionCount:int conditions:[]apps.StatefulSetCondition;merge;type
  currentReplicas:int currentRevision:string observedGeneration:int readyReplicas:int replicas:int updateRevision:string
  updatedReplicas:int
apps.StatefulSetUpdateStrategy rollingUpdate:apps.RollingUpdateStatefulSetStrategy type:string
authentication.SelfSubjectReview apiVersion:string kind:string metadata:ObjectMeta
  status:authentication.SelfSubjectReviewStatus
authentication.SelfSubjectReviewStatus userInfo:authentication.UserInfo
authentication.TokenReview apiVersion:string kind:string metadata:ObjectMeta spec:authentication.TokenReviewSpec
  status:authentication.TokenReviewStatus
authentication.TokenReviewSpec audiences:[]string token:string
authentication.TokenReviewStatus audiences:[]string authenticated:bool error:string user:authentication.UserInfo
authentication.UserInfo extra:{}[]string groups:[]string uid:string username:string
authorization.FieldSelectorAttributes rawSelector:string requirements:[]FieldSelectorRequirement
authorization.LabelSelectorAttributes rawSelector:string requirements:[]LabelSelectorRequirement
authorization.LocalSubjectAccessReview apiVersion:string kind:string metadata:ObjectMeta
  spec:authorization.SubjectAccessReviewSpec status:authorization.SubjectAccessReviewStatus
authorization.NonResourceAttributes path:string verb:string
authorization.NonResourceRule nonResourceURLs:[]string verbs:[]string
authorization.ResourceAttributes fieldSelector:authorization.FieldSelectorAttributes group:string
  labelSelector:authorization.LabelSelectorAttributes name:string namespace:string resource:string subresource:string
  verb:string version:string
authorization.ResourceRule apiGroups:[]string resourceNames:[]string resources:[]string verbs:[]string
authorization.SelfSubjectAccessReview apiVersion:string kind:string metadata:ObjectMeta
  spec:authorization.SelfSubjectAccessReviewSpec status:authorization.SubjectAccessReviewStatus
authorization.SelfSubjectAccessReviewSpec nonResourceAttributes:authorization.NonResourceAttributes
  resourceAttributes:authorization.ResourceAttributes
authorization.SelfSubjectRulesReview apiVersion:string kind:string metadata:ObjectMeta
  spec:authorization.SelfSubjectRulesReviewSpec status:authorization.SubjectRulesReviewStatus
authorization.SelfSubjectRulesReviewSpec namespace:string
authorization.SubjectAccessReview apiVersion:string kind:string metadata:ObjectMeta
  spec:authorization.SubjectAccessReviewSpec status:authorization.SubjectAccessReviewStatus
authorization.SubjectAccessReviewSpec extra:{}[]string groups:[]string
  nonResourceAttributes:authorization.NonResourceAttributes resourceAttributes:authorization.ResourceAttributes
  uid:string user:string
authorization.SubjectAccessReviewStatus allowed:bool denied:bool evaluationError:string reason:string
authorization.SubjectRulesReviewStatus evaluationError:string incomplete:bool
  nonResourceRules:[]authorization.NonResourceRule resourceRules:[]authorization.ResourceRule
autoscaling.CrossVersionObjectReference apiVersion:string kind:string name:string
autoscaling.HorizontalPodAutoscaler apiVersion:string kind:string metadata:ObjectMeta
  spec:autoscaling.HorizontalPodAutoscalerSpec status:autoscaling.HorizontalPodAutoscalerStatus
autoscaling.HorizontalPodAutoscalerSpec maxReplicas:int minReplicas:int
  scaleTargetRef:autoscaling.CrossVersionObjectReference;;;atomic targetCPUUtilizationPercentage:int
autoscaling.HorizontalPodAutoscalerStatus currentCPUUtilizationPercentage:int currentReplicas:int desiredReplicas:int
  lastScaleTime:string observedGeneration:int
autoscaling.v2.ContainerResourceMetricSource container:string name:string target:autoscaling.v2.MetricTarget
autoscaling.v2.ContainerResourceMetricStatus container:string current:autoscaling.v2.MetricValueStatus name:string
autoscaling.v2.CrossVersionObjectReference apiVersion:string kind:string name:string
autoscaling.v2.ExternalMetricSource metric:autoscaling.v2.MetricIdentifier target:autoscaling.v2.MetricTarget
autoscaling.v2.ExternalMetricStatus current:autoscaling.v2.MetricValueStatus metric:autoscaling.v2.MetricIdentifier
autoscaling.v2.HPAScalingPolicy periodSeconds:int type:string value:int
autoscaling.v2.HPAScalingRules policies:[]autoscaling.v2.HPAScalingPolicy selectPolicy:string
  stabilizationWindowSeconds:int tolerance:quantity@33-
autoscaling.v2.HorizontalPodAutoscaler apiVersion:string kind:string metadata:ObjectMeta
  spec:autoscaling.v2.HorizontalPodAutoscalerSpec status:autoscaling.v2.HorizontalPodAutoscalerStatus
autoscaling.v2.HorizontalPodAutoscalerBehavior scaleDown:autoscaling.v2.HPAScalingRules
  scaleUp:autoscaling.v2.HPAScalingRules
autoscaling.v2.HorizontalPodAutoscalerCondition lastTransitionTime:string message:string reason:string status:string
  type:string
autoscaling.v2.HorizontalPodAutoscalerSpec behavior:autoscaling.v2.HorizontalPodAutoscalerBehavior maxReplicas:int
  metrics:[]autoscaling.v2.MetricSpec minReplicas:int scaleTargetRef:autoscaling.v2.CrossVersionObjectReference
autoscaling.v2.HorizontalPodAutoscalerStatus conditions:[]autoscaling.v2.HorizontalPodAutoscalerCondition;merge;type
  currentMetrics:[]autoscaling.v2.MetricStatus currentReplicas:int desiredReplicas:int lastScaleTime:string
  observedGeneration:int
autoscaling.v2.MetricIdentifier name:string selector:LabelSelector;;;atomic
autoscaling.v2.MetricSpec containerResource:autoscaling.v2.ContainerResourceMetricSource
  external:autoscaling.v2.ExternalMetricSource object:autoscaling.v2.ObjectMetricSource
  pods:autoscaling.v2.PodsMetricSource resource:autoscaling.v2.ResourceMetricSource type:string
autoscaling.v2.MetricStatus containerResource:autoscaling.v2.ContainerResourceMetricStatus
  external:autoscaling.v2.ExternalMetricStatus object:autoscaling.v2.ObjectMetricStatus
  pods:autoscaling.v2.PodsMetricStatus resource:autoscaling.v2.ResourceMetricStatus type:string
autoscaling.v2.MetricTarget averageUtilization:int averageValue:quantity type:string value:quantity
autoscaling.v2.MetricValueStatus averageUtilization:int averageValue:quantity value:quantity
autoscaling.v2.ObjectMetricSource describedObject:autoscaling.v2.CrossVersionObjectReference
  metric:autoscaling.v2.MetricIdentifier target:autoscaling.v2.MetricTarget
autoscaling.v2.ObjectMetricStatus current:autoscaling.v2.MetricValueStatus
  describedObject:autoscaling.v2.CrossVersionObjectReference metric:autoscaling.v2.MetricIdentifier
autoscaling.v2.PodsMetricSource metric:autoscaling.v2.MetricIdentifier target:autoscaling.v2.MetricTarget
autoscaling.v2.PodsMetricStatus current:autoscaling.v2.MetricValueStatus metric:autoscaling.v2.MetricIdentifier
autoscaling.v2.ResourceMetricSource name:string target:autoscaling.v2.MetricTarget
autoscaling.v2.ResourceMetricStatus current:autoscaling.v2.MetricValueStatus name:string
batch.CronJob apiVersion:string kind:string metadata:ObjectMeta spec:batch.CronJobSpec status:batch.CronJobStatus
batch.CronJobSpec concurrencyPolicy:string failedJobsHistoryLimit:int jobTemplate:batch.JobTemplateSpec schedule:string
  startingDeadlineSeconds:int successfulJobsHistoryLimit:int suspend:bool timeZone:string
batch.CronJobStatus active:[]ObjectReference lastScheduleTime:string lastSuccessfulTime:string
batch.Job apiVersion:string kind:string metadata:ObjectMeta spec:batch.JobSpec status:batch.JobStatus
batch.JobCondition lastProbeTime:string lastTransitionTime:string message:string reason:string status:string type:string
batch.JobSpec activeDeadlineSeconds:int backoffLimit:int backoffLimitPerIndex:int completionMode:string completions:int
  managedBy:string manualSelector:bool maxFailedIndexes:int parallelism:int podFailurePolicy:batch.PodFailurePolicy
  podReplacementPolicy:string selector:LabelSelector;;;atomic successPolicy:batch.SuccessPolicy suspend:bool
  template:PodTemplateSpec ttlSecondsAfterFinished:int
batch.JobStatus active:int completedIndexes:string completionTime:string
  conditions:[]batch.JobCondition;merge;type;atomic failed:int failedIndexes:string ready:int startTime:string
  succeeded:int terminating:int uncountedTerminatedPods:batch.UncountedTerminatedPods
batch.JobTemplateSpec metadata:ObjectMeta spec:batch.JobSpec
batch.PodFailurePolicy rules:[]batch.PodFailurePolicyRule
batch.PodFailurePolicyOnExitCodesRequirement containerName:string operator:string values:[]int;;;set
batch.PodFailurePolicyOnPodConditionsPattern status:string type:string
batch.PodFailurePolicyRule action:string onExitCodes:batch.PodFailurePolicyOnExitCodesRequirement
  onPodConditions:[]batch.PodFailurePolicyOnPodConditionsPattern
batch.SuccessPolicy rules:[]batch.SuccessPolicyRule
batch.SuccessPolicyRule succeededCount:int succeededIndexes:string
batch.UncountedTerminatedPods failed:[]string;;;set succeeded:[]string;;;set
certificates.CertificateSigningRequest apiVersion:string kind:string metadata:ObjectMeta
  spec:certificates.CertificateSigningRequestSpec status:certificates.CertificateSigningRequestStatus
certificates.CertificateSigningRequestCondition lastTransitionTime:string lastUpdateTime:string message:string
  reason:string status:string type:string
certificates.CertificateSigningRequestSpec expirationSeconds:int extra:{}[]string groups:[]string request:any
  signerName:string uid:string usages:[]string username:string
certificates.CertificateSigningRequestStatus certificate:any
  conditions:[]certificates.CertificateSigningRequestCondition;;;type
coordination.Lease apiVersion:string kind:string metadata:ObjectMeta spec:coordination.LeaseSpec
coordination.LeaseSpec acquireTime:string holderIdentity:string leaseDurationSeconds:int leaseTransitions:int
  preferredHolder:string renewTime:string strategy:string
discovery.Endpoint addresses:[]string;;;set conditions:discovery.EndpointConditions deprecatedTopology:{}string
  hints:discovery.EndpointHints hostname:string nodeName:string targetRef:ObjectReference;;;atomic zone:string
discovery.EndpointConditions ready:bool serving:bool terminating:bool
discovery.EndpointHints forNodes:[]discovery.ForNode@33- forZones:[]discovery.ForZone
discovery.EndpointPort appProtocol:string name:string port:int protocol:string
discovery.EndpointSlice addressType:string apiVersion:string endpoints:[]discovery.Endpoint kind:string
  metadata:ObjectMeta ports:[]discovery.EndpointPort
discovery.ForNode name:string
discovery.ForZone name:string
events.Event action:string apiVersion:string deprecatedCount:int deprecatedFirstTimestamp:string
  deprecatedLastTimestamp:string deprecatedSource:EventSource eventTime:string kind:string metadata:ObjectMeta
  note:string reason:string regarding:ObjectReference;;;atomic related:ObjectReference;;;atomic
  reportingController:string reportingInstance:string series:events.EventSeries type:string
events.EventSeries count:int lastObservedTime:string
flowcontrol.ExemptPriorityLevelConfiguration lendablePercent:int nominalConcurrencyShares:int
flowcontrol.FlowDistinguisherMethod type:string
flowcontrol.FlowSchema apiVersion:string kind:string metadata:ObjectMeta spec:flowcontrol.FlowSchemaSpec
  status:flowcontrol.FlowSchemaStatus
flowcontrol.FlowSchemaCondition lastTransitionTime:string message:string reason:string status:string type:string
flowcontrol.FlowSchemaSpec distinguisherMethod:flowcontrol.FlowDistinguisherMethod matchingPrecedence:int
  priorityLevelConfiguration:flowcontrol.PriorityLevelConfigurationReference rules:[]flowcontrol.PolicyRulesWithSubjects
flowcontrol.FlowSchemaStatus conditions:[]flowcontrol.FlowSchemaCondition;merge;type
flowcontrol.GroupSubject name:string
flowcontrol.LimitResponse queuing:flowcontrol.QueuingConfiguration type:string
flowcontrol.LimitedPriorityLevelConfiguration borrowingLimitPercent:int lendablePercent:int
  limitResponse:flowcontrol.LimitResponse nominalConcurrencyShares:int
flowcontrol.NonResourcePolicyRule nonResourceURLs:[]string;;;set verbs:[]string;;;set
flowcontrol.PolicyRulesWithSubjects nonResourceRules:[]flowcontrol.NonResourcePolicyRule
  resourceRules:[]flowcontrol.ResourcePolicyRule subjects:[]flowcontrol.Subject
flowcontrol.PriorityLevelConfiguration apiVersion:string kind:string metadata:ObjectMeta
  spec:flowcontrol.PriorityLevelConfigurationSpec status:flowcontrol.PriorityLevelConfigurationStatus
flowcontrol.PriorityLevelConfigurationCondition lastTransitionTime:string message:string reason:string status:string
  type:string
flowcontrol.PriorityLevelConfigurationReference name:string
flowcontrol.PriorityLevelConfigurationSpec exempt:flowcontrol.ExemptPriorityLevelConfiguration
  limited:flowcontrol.LimitedPriorityLevelConfiguration type:string
flowcontrol.PriorityLevelConfigurationStatus conditions:[]flowcontrol.PriorityLevelConfigurationCondition;merge;type
flowcontrol.QueuingConfiguration handSize:int queueLengthLimit:int queues:int
flowcontrol.ResourcePolicyRule apiGroups:[]string;;;set clusterScope:bool namespaces:[]string;;;set
  resources:[]string;;;set verbs:[]string;;;set
flowcontrol.ServiceAccountSubject name:string namespace:string
flowcontrol.Subject group:flowcontrol.GroupSubject kind:string serviceAccount:flowcontrol.ServiceAccountSubject
  user:flowcontrol.UserSubject
flowcontrol.UserSubject name:string
networking.HTTPIngressPath backend:networking.IngressBackend path:string pathType:string
networking.HTTPIngressRuleValue paths:[]networking.HTTPIngressPath
networking.IPAddress apiVersion:string kind:string metadata:ObjectMeta spec:networking.IPAddressSpec
networking.IPAddressSpec parentRef:networking.ParentReference
networking.IPBlock cidr:string except:[]string
networking.Ingress apiVersion:string kind:string metadata:ObjectMeta spec:networking.IngressSpec
  status:networking.IngressStatus
networking.IngressBackend resource:TypedLocalObjectReference;;;atomic service:networking.IngressServiceBackend
networking.IngressClass apiVersion:string kind:string metadata:ObjectMeta spec:networking.IngressClassSpec
networking.IngressClassParametersReference apiGroup:string kind:string name:string namespace:string scope:string
networking.IngressClassSpec controller:string parameters:networking.IngressClassParametersReference
networking.IngressLoadBalancerIngress hostname:string ip:string ports:[]networking.IngressPortStatus
networking.IngressLoadBalancerStatus ingress:[]networking.IngressLoadBalancerIngress
networking.IngressPortStatus error:string port:int protocol:string
networking.IngressRule host:string http:networking.HTTPIngressRuleValue
networking.IngressServiceBackend name:string port:networking.ServiceBackendPort;;;atomic
networking.IngressSpec defaultBackend:networking.IngressBackend ingressClassName:string rules:[]networking.IngressRule
  tls:[]networking.IngressTLS
networking.IngressStatus loadBalancer:networking.IngressLoadBalancerStatus
networking.IngressTLS hosts:[]string secretName:string
networking.NetworkPolicy apiVersion:string kind:string metadata:ObjectMeta spec:networking.NetworkPolicySpec
networking.NetworkPolicyEgressRule ports:[]networking.NetworkPolicyPort to:[]networking.NetworkPolicyPeer
networking.NetworkPolicyIngressRule from:[]networking.NetworkPolicyPeer ports:[]networking.NetworkPolicyPort
networking.NetworkPolicyPeer ipBlock:networking.IPBlock namespaceSelector:LabelSelector;;;atomic
  podSelector:LabelSelector;;;atomic
networking.NetworkPolicyPort endPort:int port:int|string protocol:string
networking.NetworkPolicySpec egress:[]networking.NetworkPolicyEgressRule ingress:[]networking.NetworkPolicyIngressRule
  podSelector:LabelSelector;;;atomic policyTypes:[]string
networking.ParentReference group:string name:string namespace:string resource:string
networking.ServiceBackendPort name:string number:int
networking.ServiceCIDR apiVersion:string kind:string metadata:ObjectMeta spec:networking.ServiceCIDRSpec
  status:networking.ServiceCIDRStatus
networking.ServiceCIDRSpec cidrs:[]string
networking.ServiceCIDRStatus conditions:[]Condition;merge;type
node.Overhead podFixed:{}quantity
node.RuntimeClass apiVersion:string handler:string kind:string metadata:ObjectMeta overhead:node.Overhead
  scheduling:node.Scheduling
node.Scheduling nodeSelector:{}string;;;atomic tolerations:[]Toleration
policy.PodDisruptionBudget apiVersion:string kind:string metadata:ObjectMeta spec:policy.PodDisruptionBudgetSpec
  status:policy.PodDisruptionBudgetStatus
policy.PodDisruptionBudgetSpec maxUnavailable:int|string minAvailable:int|string selector:LabelSelector;replace;;atomic
  unhealthyPodEvictionPolicy:string
policy.PodDisruptionBudgetStatus conditions:[]Condition;merge;type currentHealthy:int desiredHealthy:int
  disruptedPods:{}string disruptionsAllowed:int expectedPods:int observedGeneration:int
rbac.AggregationRule clusterRoleSelectors:[]LabelSelector
rbac.ClusterRole aggregationRule:rbac.AggregationRule apiVersion:string kind:string metadata:ObjectMeta
  rules:[]rbac.PolicyRule
rbac.ClusterRoleBinding apiVersion:string kind:string metadata:ObjectMeta roleRef:rbac.RoleRef;;;atomic
  subjects:[]rbac.Subject
rbac.PolicyRule apiGroups:[]string nonResourceURLs:[]string resourceNames:[]string resources:[]string verbs:[]string
rbac.Role apiVersion:string kind:string metadata:ObjectMeta rules:[]rbac.PolicyRule
rbac.RoleBinding apiVersion:string kind:string metadata:ObjectMeta roleRef:rbac.RoleRef;;;atomic subjects:[]rbac.Subject
rbac.RoleRef apiGroup:string kind:string name:string
rbac.Subject apiGroup:string kind:string name:string namespace:string
resource.AllocatedDeviceStatus conditions:[]Condition;;;type data:any device:string driver:string
  networkData:resource.NetworkDeviceData pool:string shareID:string
resource.AllocationResult allocationTimestamp:string devices:resource.DeviceAllocationResult
  nodeSelector:NodeSelector;;;atomic
resource.CELDeviceSelector expression:string
resource.CapacityRequestPolicy default:quantity validRange:resource.CapacityRequestPolicyRange validValues:[]quantity
resource.CapacityRequestPolicyRange max:quantity min:quantity step:quantity
resource.CapacityRequirements requests:{}quantity
resource.Counter value:quantity
resource.CounterSet counters:{}resource.Counter name:string
resource.Device allNodes:bool allowMultipleAllocations:bool attributes:{}resource.DeviceAttribute
  bindingConditions:[]string bindingFailureConditions:[]string bindsToNode:bool capacity:{}resource.DeviceCapacity
  consumesCounters:[]resource.DeviceCounterConsumption name:string
  nodeAllocatableResourceMappings:{}resource.NodeAllocatableResourceMapping@36- nodeName:string
  nodeSelector:NodeSelector;;;atomic taints:[]resource.DeviceTaint
resource.DeviceAllocationConfiguration opaque:resource.OpaqueDeviceConfiguration requests:[]string source:string
resource.DeviceAllocationResult config:[]resource.DeviceAllocationConfiguration
  results:[]resource.DeviceRequestAllocationResult
resource.DeviceAttribute bool:bool bools:[]bool@36- int:int ints:[]int@36- string:string strings:[]string@36-
  version:string versions:[]string@36-
resource.DeviceCapacity requestPolicy:resource.CapacityRequestPolicy value:quantity
resource.DeviceClaim config:[]resource.DeviceClaimConfiguration constraints:[]resource.DeviceConstraint
  requests:[]resource.DeviceRequest
resource.DeviceClaimConfiguration opaque:resource.OpaqueDeviceConfiguration requests:[]string
resource.DeviceClass apiVersion:string kind:string metadata:ObjectMeta spec:resource.DeviceClassSpec
resource.DeviceClassConfiguration opaque:resource.OpaqueDeviceConfiguration
resource.DeviceClassSpec config:[]resource.DeviceClassConfiguration extendedResourceName:string
  selectors:[]resource.DeviceSelector
resource.DeviceConstraint distinctAttribute:string matchAttribute:string requests:[]string
resource.DeviceCounterConsumption counterSet:string counters:{}resource.Counter
resource.DeviceRequest exactly:resource.ExactDeviceRequest firstAvailable:[]resource.DeviceSubRequest name:string
resource.DeviceRequestAllocationResult adminAccess:bool bindingConditions:[]string bindingFailureConditions:[]string
  consumedCapacity:{}quantity device:string driver:string pool:string request:string shareID:string
  tolerations:[]resource.DeviceToleration
resource.DeviceSelector cel:resource.CELDeviceSelector
resource.DeviceSubRequest allocationMode:string capacity:resource.CapacityRequirements count:int deviceClassName:string
  name:string selectors:[]resource.DeviceSelector tolerations:[]resource.DeviceToleration
resource.DeviceTaint effect:string key:string timeAdded:string value:string
resource.DeviceToleration effect:string key:string operator:string tolerationSeconds:int value:string
resource.ExactDeviceRequest adminAccess:bool allocationMode:string capacity:resource.CapacityRequirements count:int
  deviceClassName:string selectors:[]resource.DeviceSelector tolerations:[]resource.DeviceToleration
resource.NetworkDeviceData hardwareAddress:string interfaceName:string ips:[]string
resource.NodeAllocatableResourceMapping allocationMultiplier:quantity capacityKey:string
resource.OpaqueDeviceConfiguration driver:string parameters:any
resource.ResourceClaim apiVersion:string kind:string metadata:ObjectMeta spec:resource.ResourceClaimSpec
  status:resource.ResourceClaimStatus
resource.ResourceClaimConsumerReference apiGroup:string name:string resource:string uid:string
resource.ResourceClaimSpec devices:resource.DeviceClaim
resource.ResourceClaimStatus allocation:resource.AllocationResult
  devices:[]resource.AllocatedDeviceStatus;;;device,driver,pool,shareID
  reservedFor:[]resource.ResourceClaimConsumerReference;merge;uid
resource.ResourceClaimTemplate apiVersion:string kind:string metadata:ObjectMeta spec:resource.ResourceClaimTemplateSpec
resource.ResourceClaimTemplateSpec metadata:ObjectMeta spec:resource.ResourceClaimSpec
resource.ResourcePool generation:int name:string resourceSliceCount:int
resource.ResourceSlice apiVersion:string kind:string metadata:ObjectMeta spec:resource.ResourceSliceSpec
resource.ResourceSliceSpec allNodes:bool devices:[]resource.Device driver:string nodeName:string
  nodeSelector:NodeSelector;;;atomic perDeviceNodeSelection:bool pool:resource.ResourcePool
  sharedCounters:[]resource.CounterSet
scheduling.PriorityClass apiVersion:string description:string globalDefault:bool kind:string metadata:ObjectMeta
  preemptionPolicy:string value:int
storage.CSIDriver apiVersion:string kind:string metadata:ObjectMeta spec:storage.CSIDriverSpec
storage.CSIDriverSpec attachRequired:bool fsGroupPolicy:string nodeAllocatableUpdatePeriodSeconds:int@33-
  podInfoOnMount:bool preventPodSchedulingIfMissing:bool@36- requiresRepublish:bool seLinuxMount:bool
  serviceAccountTokenInSecrets:bool@35- storageCapacity:bool tokenRequests:[]storage.TokenRequest
  volumeLifecycleModes:[]string;;;set
storage.CSINode apiVersion:string kind:string metadata:ObjectMeta spec:storage.CSINodeSpec
storage.CSINodeDriver allocatable:storage.VolumeNodeResources name:string nodeID:string topologyKeys:[]string
storage.CSINodeSpec drivers:[]storage.CSINodeDriver;merge;name
storage.CSIStorageCapacity apiVersion:string capacity:quantity kind:string maximumVolumeSize:quantity
  metadata:ObjectMeta nodeTopology:LabelSelector;;;atomic storageClassName:string
storage.StorageClass allowVolumeExpansion:bool allowedTopologies:[]TopologySelectorTerm apiVersion:string kind:string
  metadata:ObjectMeta mountOptions:[]string parameters:{}string provisioner:string reclaimPolicy:string
  volumeBindingMode:string
storage.TokenRequest audience:string expirationSeconds:int
storage.VolumeAttachment apiVersion:string kind:string metadata:ObjectMeta spec:storage.VolumeAttachmentSpec
  status:storage.VolumeAttachmentStatus
storage.VolumeAttachmentSource inlineVolumeSpec:PersistentVolumeSpec persistentVolumeName:string
storage.VolumeAttachmentSpec attacher:string nodeName:string source:storage.VolumeAttachmentSource
storage.VolumeAttachmentStatus attachError:storage.VolumeError attached:bool attachmentMetadata:{}string
  detachError:storage.VolumeError
storage.VolumeAttributesClass apiVersion:string driverName:string kind:string metadata:ObjectMeta parameters:{}string
storage.VolumeError errorCode:int@33- message:string time:string
storage.VolumeNodeResources count:int
)"
