apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../stage]
nameSuffix: -encoder
labels:
  - pairs: { app.kubernetes.io/component: encoder }
    includeSelectors: true
images:
  - { name: service, newName: autorel-encoder }
