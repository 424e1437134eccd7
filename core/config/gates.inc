// Written by conformance/gates.py. Each line has a gate, a letter for each release from the oldest on, and the
// gates that it depends on, each with the first release that checks this.
//
// The letters: a alpha, b beta, g GA, d deprecated, as a capital if the gate is on by default; L locked on,
// l locked off; - if the release lacks the gate.
R"(
APIListChunking LL-----
APIResponseCompression BBBBBBB
APIServerIdentity BBBBBBB
APIServerTracing BBBLLLL
APIServingWithRoutine aaaaaaa
AdmissionWebhookMatchConditions LL-----
AggregatedDiscoveryEndpoint LL-----
AggregatedDiscoveryRemoveBetaType --DDLLL
AllowDNSOnlyNodeCSR ddddddd
AllowInsecureKubeletCertificateSigningRequests ddddddd
AllowOverwriteTerminationGracePeriodSeconds -dddlll
AllowParsingUserUIDFromCertAuth --BBBBB
AllowServiceExternalIPs -----GG
AllowServiceLBStatusOnNonLB dlll---
AllowUnsafeMalformedObjectDeletion -aaaaaa
AnonymousAuthConfigurableEndpoints aBBLLLL
AnyVolumeDataSource BBLLLLL
AppArmor LL-----
AppArmorFields LL-----
AtomicFIFO -----BB
AuthorizeNodeWithSelectors aBBLLLL
AuthorizePodWebsocketUpgradeCreatePermission ----BBB
AuthorizeWithSelectors aBBLLLL
BtreeWatchCache -BLLLLL
CBORServingAndStorage -aaaaaa
CPUManager LL-----
CPUManagerPolicyAlphaOptions aaaaaaa
CPUManagerPolicyBetaOptions BBBBBBB
CPUManagerPolicyOptions BBLLLLL
CRDObservedGenerationTracking ----bBB
CRDValidationRatcheting BBLLLLL
CRIListStreaming -----aa
CSIMigrationPortworx BBLLL--
CSIServiceAccountTokenSecrets ----BLL
CSIVolumeHealth aaaaaaa
ChangeContainerStatusOnKubeletRestart ----ddd
ClearingNominatedNodeNameAfterBinding ---aBBB
ClientsAllowCARotation -----BB
ClientsAllowCBOR -aaaaaa
ClientsAllowTLSCacheGC -----BB
ClientsPreferCBOR -aaaaaa
CloudControllerManagerWatchBasedRoutesReconciliation ----aaa
CloudControllerManagerWebhook aaaaaaa
CloudDualStackNodeIPs L------
ClusterTrustBundle aabbbbb
ClusterTrustBundleProjection aabbbbb ClusterTrustBundle@1.35
ComponentFlagz -aaaaBB
ComponentSLIs BLLL---
ComponentStatusz -aaaaBB
ConcurrentWatchObjectDecode bbbbbbb
ConsistentListFromCache BBBLLLL
ConstrainedImpersonation ----aBB
ContainerCheckpoint BBBBBBB
ContainerRestartRules ---aBBB
ContainerStopSignals --aaaaa
ContextualLogging bbBBBBB
ControllerManagerReleaseLeaderElectionLockOnExit -----aa
CoordinatedLeaderElection aabbbbb
CronJobsScheduledAnnotation BLLL---
CrossNamespaceVolumeDataSource aaaaaaa
CustomCPUCFSQuotaPeriod aaaaaGG
CustomResourceFieldSelectors BLLLLLL
DRAAdminAccess -aaBBLL
DRAConsumableCapacity ---aaBB
DRAControlPlaneController a------
DRADeviceBindingConditions ---aaBB DRAResourceClaimDeviceStatus@1.35
DRADeviceTaintRules ----abb DRADeviceTaints@1.35
DRADeviceTaints --aaaBG
DRAExtendedResource ---aaBG
DRAListTypeAttributes -----aa
DRANodeAllocatableResources -----aa
DRAPartitionableDevices --aaaBB
DRAPrioritizedList --aBBGG
DRAResourceClaimDeviceStatus -aBBBBB
DRAResourceClaimGranularStatusAuthorization -----BB DRAResourceClaimDeviceStatus@1.36
DRAResourcePoolStatus -----aa
DRASchedulerFilterTimeout ---BBBB
DRAWorkloadResourceClaims -----aa GenericWorkload@1.36
DeclarativeValidation --BBBLL
DeclarativeValidationBeta -----BB
DeclarativeValidationTakeover --bbbdd DeclarativeValidation@1.35
DeploymentReplicaSetTerminatingReplicas --aaBBB
DetectCacheInconsistency ---BBBB
DevicePluginCDIDevices LLL----
DisableAllocatorDualWrite aabGLLL
DisableCPUQuotaWithExclusiveCPUs --BBBDD
DisableCloudProviders LL-----
DisableKubeletCloudCredentialProviders LL-----
DisableNodeKubeProxyVersion ddDDDLL
DynamicResourceAllocation abbGLLL
EfficientWatchResumption LL-----
ElasticIndexedJob LLL----
EnvFiles ---aBBB
EventedPLEG aaaaaaa
ExecProbeTimeout GGGGLLL
ExtendWebSocketsToKubelet -----BB NodeDeclaredFeatures@1.36
ExternalServiceAccountTokenSigner -aaBBLL
GangScheduling ----aa- GenericWorkload@1.35
GenericWorkload ----aab
GitRepoVolumeDriver --dddll
GracefulNodeShutdown BBBBBBB
GracefulNodeShutdownBasedOnPodPriority BBBBBBB GracefulNodeShutdown@1.35
HPAConfigurableTolerance --aaBBB
HPAContainerMetrics L------
HPAScaleToZero aaaaaaa
HonorPVReclaimPolicy BBLLL--
HostnameOverride ---aBBB
ImageMaximumGCAge BBBBLLL
ImageVolume aabbBLL
ImageVolumeWithDigest -----aa
InOrderInformers --BBBLL
InOrderInformersBatchProcess ----BBB
InPlacePodLevelResourcesVerticalScaling ----aBB PodLevelResources@1.35 NodeDeclaredFeatures@1.35
InPlacePodVerticalScaling aaBBLLL
InPlacePodVerticalScalingAllocatedStatus -addd--
InPlacePodVerticalScalingExclusiveCPUs -aaaaaa
InPlacePodVerticalScalingExclusiveMemory ---aaaa
InPlacePodVerticalScalingInitContainers -----BB NodeDeclaredFeatures@1.36
InTreePluginPortworxUnregister aaaaa--
InformerResourceVersion aaaaGGG
JobBackoffLimitPerIndex BBLLLLL
JobManagedBy aBBBLLL
JobPodFailurePolicy LL-----
JobPodReplacementPolicy BBBLLLL
JobSuccessPolicy BBLLLLL
KMSv1 ddddddd
KMSv2 L------
KMSv2KDF L------
KubeProxyDrainingTerminatingNodes LL-----
KubeletCgroupDriverFromCRI BBBLLLL
KubeletCrashLoopBackOffMax -aaaBBB
KubeletEnsureSecretPulledImages --aaBBB
KubeletFineGrainedAuthz -aBBBLL
KubeletInUserNamespace aaaaaaa
KubeletPSI --aBBLL
KubeletPodResourcesDynamicResources aaaBBLL
KubeletPodResourcesGet aaaBBLL
KubeletPodResourcesListUseActivePods ---DDDD
KubeletRegistrationGetOnExistsOnly -dddddd
KubeletSeparateDiskGC BBBBBBB
KubeletServiceAccountTokenForCredentialProviders --aBBBB
KubeletTracing BBBLLLL
LegacyServiceAccountTokenCleanUp L------
LegacySidecarContainers --d----
ListFromCacheSnapshot --aBBBB
LoadBalancerIPMode BLLL---
LocalStorageCapacityIsolationFSQuotaMonitoring bbbbbbb
LogarithmicScaleDown LLLLLLL
LoggingAlphaOptions aaaaaaa
LoggingBetaOptions BBBBBBB
ManifestBasedAdmissionControlConfig -----aa
MatchLabelKeysInPodAffinity BBLLLLL
MatchLabelKeysInPodTopologySpread BBBBBBB
MatchLabelKeysInPodTopologySpreadSelectorMerge ---BBBB MatchLabelKeysInPodTopologySpread@1.35
MaxUnavailableStatefulSet aaaabbb
MemoryManager BLLLL--
MemoryQoS aaaaaaa
MinDomainsInPodTopologySpread L------
MultiCIDRServiceAllocator bbGLLLL
MutableCSINodeAllocatableCount --abBLL
MutablePVNodeAffinity ----aaa
MutablePodResourcesForSuspendedJobs ----aBB
MutableSchedulingDirectivesForSuspendedJobs ----aBB
MutatingAdmissionPolicy aaabbGG
NFTablesProxyMode BBLLLLL
NativeHistograms -----aa
NewVolumeManagerReconstruction L------
NodeDeclaredFeatures ----aBG
NodeInclusionPolicyInPodTopologySpread BBLLLLL
NodeLogQuery bbbbbLL
NodeOutOfServiceVolumeDetach L------
NodeSwap BBBLLLL
NominatedNodeNameForExpectation ---aBBB
OpenAPIEnums BBBBBBB
OpportunisticBatching ----BBB
OrderedNamespaceDeletion bbBLLLL
PDBUnhealthyPodEvictionPolicy LL-----
PLEGOnDemandRelist -----BB
PersistentVolumeClaimUnusedSinceTime -----aa
PersistentVolumeLastPhaseTransitionTime LL-----
PodAndContainerStatsFromCRI aaaaaaa
PodCertificateRequest ---abbb
PodDeletionCost BBBBBBB
PodDisruptionConditions LLL----
PodHostIPs L------
PodIndexLabel BLLL---
PodLevelResourceManagers -----aa PodLevelResources@1.36
PodLevelResources -aaBBBB
PodLifecycleSleepAction BBBLLLL
PodLifecycleSleepActionAllowZero -aBLLLL
PodLogsQuerySplitStreams -aaaaaa
PodObservedGenerationTracking --aBLLL
PodReadyToStartContainersCondition BBBBBBB
PodSchedulingReadiness LLLLLLL
PodTopologyLabelsAdmission --aaBBB
PodsAPI -----aa
PortForwardWebsockets BBBBBBB
PreferSameTrafficDistribution --aBLLL
PreventStaticPodAPIReferences ---BBBB
ProbeHostPodSecurityStandards ---L---
ProcMountType bbBBBLL UserNamespacesSupport@1.35
QOSReserved aaaaaaa
RecoverVolumeExpansionFailure aBBLLLL
RecursiveReadOnlyMounts BBLLLLL
ReduceDefaultCrashLoopBackOffDecay --aaaaa
RelaxedDNSSearchValidation -aBLLLL
RelaxedEnvironmentVariableValidation aBBLLLL
RelaxedServiceNameValidation ---aaBB
ReloadKubeletClientCAFile -----BB
ReloadKubeletServerCertificateFile BBBBBBB
RemainingItemCount LL-----
RemoteRequestHeaderUID -aBBBBB
ResilientWatchCacheInitialization bBBLLLL
ResourceHealthStatus aaaaaBB
ResourceHealthStatusMessage -----BB ResourceHealthStatus@1.36
RestartAllContainersOnContainerExits ----aBB ContainerRestartRules@1.35 NodeDeclaredFeatures@1.35
RetryGenerateName BLLLLLL
RotateKubeletServerCertificate BBBBBBB
RuntimeClassInImageCriApi aaaaaaa
SELinuxChangePolicy -aBBBLL
SELinuxMount aabbbbb
SELinuxMountReadWriteOncePod BBBBBLL
SchedulerAsyncAPICalls ---bbbb
SchedulerAsyncPreemption -aBBBBB
SchedulerPopFromBackoffQ --BBBBB
SchedulerQueueingHints bBBLLL-
SeparateCacheWatchRPC BBdddll
SeparateTaintEvictionController BBBLLLL
ServerSideApply L------
ServerSideFieldValidation L------
ServiceAccountNodeAudienceRestriction -bBBBBB
ServiceAccountTokenJTI BLLLLLL
ServiceAccountTokenNodeBinding BBLLLLL
ServiceAccountTokenNodeBindingValidation BLLLLLL
ServiceAccountTokenPodNodeInfo BLLLLLL
ServiceCIDRStatusFieldWiping -----DD
ServiceTrafficDistribution BBLLL--
ShardedListAndWatch -----aa
SidecarContainers BBLLLL-
SizeBasedListCostEstimate ---BBBB
SizeMemoryBackedVolumes BLLL---
StableLoadBalancerNodeSet L------
StaleControllerConsistencyDaemonSet -----BB AtomicFIFO@1.36
StaleControllerConsistencyJob -----BB AtomicFIFO@1.36
StaleControllerConsistencyReplicaSet -----BB AtomicFIFO@1.36
StaleControllerConsistencyStatefulSet -----BB AtomicFIFO@1.36
StatefulSetAutoDeletePVC BLLL---
StatefulSetSemanticRevisionComparison ---BBBB
StatefulSetStartOrdinal LLL----
StorageCapacityScoring --aaaaB
StorageNamespaceIndex BBDDDDD
StorageVersionAPI aaaaaaa APIServerIdentity@1.35
StorageVersionHash BBBBBBB
StorageVersionMigrator aaaabbb
StreamingCollectionEncodingToJSON bbBLLLL
StreamingCollectionEncodingToProtobuf bbBLLLL
StrictCostEnforcementForVAP bLLL---
StrictCostEnforcementForWebhooks bLLL---
StrictIPCIDRValidation --aaaBB
StructuredAuthenticationConfiguration BBBLLLL
StructuredAuthenticationConfigurationEgressSelector ---BBBB
StructuredAuthenticationConfigurationJWKSMetrics ----BBB
StructuredAuthorizationConfiguration BLLLL--
SupplementalGroupsPolicy aaBBLLL
SystemdWatchdog -BBBLLL
TaintTolerationComparisonOperators ----aaa
TokenRequestServiceAccountUIDValidation ---BBBB
TopologyAwareHints BBLLL--
TopologyAwareWorkloadScheduling -----aa GenericWorkload@1.36
TopologyManagerPolicyAlphaOptions aaaaaaa
TopologyManagerPolicyBetaOptions BBBBBBB
TopologyManagerPolicyOptions BGGGGLL
TranslateStreamCloseWebsocketRequests BBBBBBB
UnauthenticatedHTTP2DOSMitigation BBBBBBB
UnknownVersionInteroperabilityProxy aaaaaBB APIServerIdentity@1.35
UnlockWhileProcessingFIFO -----BB
UserNamespacesHostNetworkSupport ----aaa UserNamespacesSupport@1.35 NodeDeclaredFeatures@1.36
UserNamespacesPodSecurityStandards aaaa---
UserNamespacesSupport bbBBBLL
ValidatingAdmissionPolicy L------
VolumeAttributesClass bbbGGLL
VolumeCapacityPriority aa-----
VolumeLimitScaling ----aaB
WatchBookmark LL-----
WatchCacheInitializationPostStartHook bbbbbBB
WatchFromStorageWithoutResourceVersion bblll--
WatchList aBbBBBB
WatchListClient bbbbBBB
WinDSR aaBLLLL
WinOverlay BBBLLLL
WindowsCPUAndMemoryAffinity -aaaaaa
WindowsGracefulNodeShutdown -aaBBBB GracefulNodeShutdown@1.35
WindowsHostNetwork AAddddd
WorkloadAwarePreemption -----a- GangScheduling@1.36
WorkloadWithJob -----aa GenericWorkload@1.36
ZeroLimitedNominalConcurrencyShares L------
)"
