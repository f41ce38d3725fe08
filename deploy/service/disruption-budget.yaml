apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: autorel
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: autorel }
