# Three nodes, general-0 to general-2, each in a zone of its own.
apiVersion: schedlab/v1
kind: NodePool
metadata: {name: general}
count: 3
zones: [zone-a, zone-b, zone-c]
allocatable: {cpu: 4, memory: 16Gi}
