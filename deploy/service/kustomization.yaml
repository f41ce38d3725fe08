# What each of the four services is made of. The folders under ../cpu name it and give it its image.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [deployment.yaml, service.yaml, autoscaler.yaml, disruption-budget.yaml]
labels:
  - pairs: { app.kubernetes.io/name: autorel }
    includeSelectors: true
