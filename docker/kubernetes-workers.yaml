# Workers that KEDA scales on the ledger's backlog. The scheduler, PostgreSQL and Redis run elsewhere.
# The secret `textsweep` holds TEXTSWEEP_DATABASE_URL (as postgresql://…) and TEXTSWEEP_BROKER_URL.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: textsweep-worker
spec:
  selector:
    matchLabels: { app: textsweep-worker }
  template:
    metadata:
      labels: { app: textsweep-worker }
    spec:
      terminationGracePeriodSeconds: 300 # the lease, which no job outlasts
      automountServiceAccountToken: false
      enableServiceLinks: false # they would set variables named TEXTSWEEP_*
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: worker
          image: textsweep # as you pushed it to your registry
          args: [worker, --concurrency=2]
          envFrom:
            - secretRef: { name: textsweep }
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { memory: 4Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  name: textsweep-ledger
spec:
  secretTargetRef:
    - { parameter: connection, name: textsweep, key: TEXTSWEEP_DATABASE_URL }
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: textsweep-worker
spec:
  scaleTargetRef: { name: textsweep-worker }
  minReplicaCount: 1 # `--queue` and `--wait` refuse to start while no worker is alive
  maxReplicaCount: 20
  pollingInterval: 15
  triggers:
    - type: postgresql # not Redis, whose queues are kept short and so hide the backlog
      metadata:
        query: SELECT count(*) FROM job WHERE state = 'pending'
        targetQueryValue: "20" # unfinished jobs for each replica
      authenticationRef: { name: textsweep-ledger }
