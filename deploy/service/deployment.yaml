apiVersion: apps/v1
kind: Deployment
metadata:
  name: autorel
spec:
  template:
    metadata:
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "8000" }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # they would be variables named AUTOREL_*, as the settings are
      terminationGracePeriodSeconds: 85 # the pause below, then time for a request to wait its turn and finish
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: service
          image: service
          ports:
            - { name: http, containerPort: 8000 }
          env:
            - name: AUTOREL_WORKERS # one for each core that is asked for, whatever the node has
              valueFrom:
                resourceFieldRef: { resource: requests.cpu }
          envFrom:
            - configMapRef: { name: autorel-settings }
          resources:
            requests: { cpu: "1", memory: 200Mi }
            limits: { memory: 1280Mi } # the request, and AUTOREL_MAX_MEMORY_MB for each worker
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            preStop:
              sleep: { seconds: 40 } # until its address has been withdrawn, and has left the cluster's DNS cache of 30 s
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: tmp
          emptyDir: { sizeLimit: 64Mi }
