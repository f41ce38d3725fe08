apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../../stage]
nameSuffix: -reasoner
labels:
  - pairs: { app.kubernetes.io/component: reasoner }
    includeSelectors: true
images:
  - { name: service, newName: autorel-reasoner }
