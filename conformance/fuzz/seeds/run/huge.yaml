{apiVersion: schedlab/v1, kind: NodePool, metadata: {name: p}, count: 2, allocatable: {cpu: 9e15, memory: 7Ei}}
---
{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {nodeName: p-0, containers: [{name: c, image: i, resources: {requests: {memory: 7Ei, cpu: 9e15}}}]}, status: {phase: Running}}
---
{apiVersion: v1, kind: Pod, metadata: {name: b}, spec: {nodeName: p-0, containers: [{name: c, image: i, resources: {requests: {memory: 7Ei, cpu: 9e15}}}]}, status: {phase: Running}}
---
{apiVersion: v1, kind: Pod, metadata: {name: c}, spec: {containers: [{name: c, image: i, resources: {requests: {memory: 1Ei, cpu: 1}}}]}}
---
{apiVersion: v1, kind: Pod, metadata: {name: d}, spec: {containers: [{name: c, image: i, resources: {requests: {memory: 1, cpu: 1}}},{name: d, image: i, resources: {requests: {memory: 7Ei, cpu: 1}}},{name: e, image: i, resources: {requests: {memory: 7Ei, cpu: 1}}}]}}
