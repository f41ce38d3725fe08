apiVersion: apps/v1
kind: Deployment
metadata:
  name: autorel-observer
spec:
  strategy: # a new pod would wait for ever for the GPU that the old one holds
    rollingUpdate: { maxSurge: 0, maxUnavailable: 1 }
  template:
    spec:
      tolerations:
        - { key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }
      containers:
        - name: service
          image: autorel-observer-cuda # whatever ../cpu calls its own
          resources: # the work around the network is the CPU's, so it takes many workers to feed one GPU
            requests: { cpu: "8", memory: 4Gi }
            limits: { nvidia.com/gpu: 1, memory: 12Gi }
