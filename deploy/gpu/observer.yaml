apiVersion: apps/v1
kind: Deployment
metadata:
  name: autorel-observer
spec:
  template:
    spec:
      tolerations:
        - { key: nvidia.com/gpu, operator: Exists, effect: NoSchedule }
      containers:
        - name: service
          resources: # the work around the network is the CPU's, so it takes many workers to feed one GPU
            requests: { cpu: "8", memory: 4Gi }
            limits: { nvidia.com/gpu: 1, memory: 12Gi }
