# The jobs of one morning, from jobs.csv.
apiVersion: schedlab/v1
kind: Load
metadata: {name: past}
trace:
  file: jobs.csv
  columns:
    arrival: submitted
    duration: minutes
    requests: {cpu: cores, memory: memory}
    labels: {team: team}
  units: {duration: m, memory: Gi}
