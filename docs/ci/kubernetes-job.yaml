# Compiles the fleet in eight shards. The claim holds the control repository in control/, with its modules and facts.
apiVersion: batch/v1
kind: Job
metadata:
  name: purser-fleet
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  backoffLimit: 4
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        fsGroup: 1000
      containers:
        - name: purser
          image: registry.example.com/purser:latest
          workingDir: /site/control
          env:
            - name: SHARDS # the same as completions
              value: "8"
          # Indexes start at 0, and shards at 1. Status 1 is a node that fails, which a second try would not mend.
          command:
            - sh
            - -ec
            - |
              shard=$((JOB_COMPLETION_INDEX + 1))
              result=../shards/$shard.json
              mkdir -p ../shards
              rm -f "$result"
              purser fleet . --facts-dir facts --coverage --shard "$shard/$SHARDS" --result "$result" || [ -s "$result" ]
          resources:
            requests: {cpu: "2", memory: 512Mi}
            limits: {cpu: "2", memory: 1Gi}
          volumeMounts:
            - {name: site, mountPath: /site}
      volumes:
        - name: site
          persistentVolumeClaim:
            claimName: purser-site
