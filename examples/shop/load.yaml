# A day of batch jobs, most of them in working hours.
apiVersion: schedlab/v1
kind: Load
metadata: {name: batch}
rate: 10/h
daily: [1, 1, 2, 4, 4, 3, 2, 1]
duration: {median: 10m, p90: 40m}
requests:
  cpu: {oneOf: [500m, 1, 3], weights: [6, 3, 1]}
  memory: {min: 1Gi, max: 2Gi}
