apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: autorel
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: autorel }
  minReplicas: 2
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
