# Lines that tell of a failure. docs/diagnosis.md describes the form. The first signature that matches a line decides, and
# the tests read every sample. A pattern must not depend on the values of numbers unless a later one takes the others.
version: 1
# Only lines that hold one of these, in any letter case, are tried.
keywords: 'err|fail|kill|memory|oom|fault|abort|traceback|exception|interrupt|signal|sig[a-z]|time[d ]*out|space|quota|cancel|terminat|hangup|exit|core|corrupt|alloc|free\(|assert|nccl|hccl|gloo|restart|peer|xid|nan|diverg|evict|preempt|\^C|E[A-Z0-9]\d{4}|illegal|杀死|段错误|放弃|终止|空间'
signatures:
  - role: harmless
    pattern: 'not a failure|\w+Warning: |\] Warning: |^\s+(raise|except|assert|File "|if |return |\^)|closing signal SIG|Job step aborted: Waiting|\b(will retry|retrying|attempting to recover|skipping batch)\b|^\s*(Hint|Possible Cause|Solution):|torchelastic_error|error_file'
    samples:
      - 'W bfc_allocator.cc:290] Allocator (GPU_0_bfc) ran out of memory. The caller indicates that this is not a failure'
      - '    raise RuntimeError("CUDA out of memory")'
      - 'Sending process 12 closing signal SIGTERM'
      - 'WARNING: CUDA out of memory, skipping batch'
  - role: ignores
    pattern: 'Exception ignored|--- Logging error ---|Exception in (thread|callback)|Task exception was never retrieved'
    samples: ['Exception ignored in: <function Loader.__del__ at 0x7f>']
  - role: chains
    pattern: 'During handling of the above exception|The above exception was the direct cause'
    samples: ['During handling of the above exception, another exception occurred:']
  - role: restarts
    pattern: 'will restart worker group|Restarting worker group'
    samples: ['[default] Worker group FAILED. 1/3 attempts left; will restart worker group']
  - {kind: interrupted, level: event, ends: true, pattern: '\^CTraceback|^\s*\^C\s*$|Detected KeyboardInterrupt|killed by signal: Interrupt|Received (Signals\.SIGINT|2) death signal|got signal: 2\b', samples: ['^CTraceback (most recent call last):']}
  - role: opens
    pattern: 'Traceback \(most recent call last\)'
    samples: ['Traceback (most recent call last):']

  - kind: host_oom
    level: decisive
    ends: true
    pattern: 'Detected \d+ oom[-_]kill|task[s \d,-]+: Out Of Memory|\bOOMKilled\b|Out of memory: Kill|Exceeded (job|step) memory limit'
    samples: ['slurmstepd: error: Detected 1 oom_kill event in StepId=4.0.']
  - kind: dataloader
    level: root
    pattern: 'Unexpected (bus error|segmentation fault|floating-point exception) encountered in worker|DataLoader (worker|process) .*killed by signal: (?!Terminated|Hangup)|(unable to (write to|open) .*</torch_|allocate shared memory)'
    samples: ['RuntimeError: DataLoader worker (pid 8) is killed by signal: Killed.']
  - kind: host_oom
    level: root
    pattern: '(?<![A-Za-z])(_Array)?MemoryError\b|Cannot allocate memory|DefaultCPUAllocator: (can''t allocate|not enough)|std::bad_alloc|node running low on memory|OOM when allocating .*device:CPU'
    samples: ['MemoryError', 'OSError: [Errno 12] Cannot allocate memory', "RuntimeError: DefaultCPUAllocator: can't allocate memory"]
  - kind: device_oom
    level: decisive
    pattern: '(CUDA|HIP|NPU|XPU|MLU|MPS backend|[Cc]uda failure( \d+)?)( error:| runtime error \(\d+\) :)? ''?out of memory|OutOfMemoryError|CUDA_ERROR_OUT_OF_MEMORY|ResourceExhaustedError|RESOURCE_EXHAUSTED|OOM when allocating|Allocator \(\w+\) ran out of memory|Out of memory error on|CUBLAS_STATUS_ALLOC_FAILED|CUDNN_STATUS_ALLOC_FAILED|cudaMalloc failed|Memory not enough|memory isn''t enough|Out of Memory\. Request|\bEL0004\b|\b207001\b|Malloc (device|Mem).*[Ff]ailed|Allocate (continuous )?memory failed|MEMORY_ALLOCATION'
    samples:
      - 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.'
      - 'RuntimeError: NPU out of memory. Tried to allocate 20.00 MiB'
      - 'RuntimeError: CUDA error: out of memory'
      - "RuntimeError: Device(id:0) memory isn't enough and alloc failed"
  - kind: disk_full
    level: root
    pattern: 'No space left on device|Disk quota exceeded|PytorchStreamWriter failed writing|unexpected pos \d+ vs \d+|StorageFull|not enough space on the disk|设备上没有空间'
    samples: ['OSError: [Errno 122] Disk quota exceeded', 'RuntimeError: PytorchStreamWriter failed writing file data/3: file write failed']
  - kind: nan
    level: root
    pattern: '(?i)\b(loss|gradients?|grad norm)\b[^|]{0,40}\b(is|became|became infinite or|contains?|was) (nan|inf)\b|NanLossDuringTraining|diverged with loss = nan|found nan in|\bnan (loss )?(detected|encountered)|Minimum loss scale reached|loss scale already at minimum|returned nan values|Invalid loss, terminating'
    samples: ['FloatingPointError: Loss became infinite or NaN at iteration=8!']
  - kind: collective
    level: event
    explains: true
    pattern: '\bEI000[1-7]\b|\bEJ000[12]\b|\b507048\b|\b107020\b|Notify register times out|HCCL.{0,40}([Tt]ime ?out|timed out)'
    samples: ['RuntimeError: NPU function error: AclrtSynchronizeDeviceWithTimeout, error code is 507048']
  - kind: collective
    level: event
    ends: true
    pattern: 'Watchdog caught collective operation timeout|NCCL operations have failed or timed out|watchdog got stuck|Timed out waiting \d+ms for (recv|send)'
    samples: ['[E ProcessGroupNCCL.cpp:563] [Rank 1] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=9)']
  - kind: device_error
    level: root
    pattern: 'CUDA (runtime )?error|CUDA_ERROR_(?!NO_DEVICE)\w+|CUBLAS_STATUS_(?!SUCCESS)|cuDNN error|CUDNN_STATUS_(EXECUTION_FAILED|INTERNAL_ERROR)|HIP error|uncorrectable (ECC|NVLink)|ECC error|device-side assert|thread: \[[\d,]+\] Assertion|illegal memory access|fallen off the bus|NVRM: Xid|Memory access fault by GPU'
    samples: ['RuntimeError: CUDA error: an illegal memory access was encountered']
  - kind: device_error
    level: root
    explains: true
    pattern: '(?i)(aicore|aivec|ai core|aicpu|vector core) (error|exception|execution is abnormal|timeout)|HBM.{0,20}ECC|\b5070(1[1578]|3[35])\b'
    samples: ['RuntimeError: ACL stream synchronize failed, error code:507015']
  - kind: collective
    level: vague
    pattern: 'NCCL (error|communicator was aborted)|nccl(RemoteError|SystemError|InternalError|UnhandledCudaError)|Dist(Backend|Network|Store)Error|HCCL (function )?error|gloo.*(closed|reset) by peer|Socket Timeout|Timed out initializing process group|monitoredBarrier|Rendezvous(Connection|Timeout)Error'
    samples: ['RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.2]:4100']
  - kind: device_error
    level: vague
    explains: true
    pattern: 'NPU (function )?error|\bE[EZ3]9999\b|ERR00100|ACL stream synchronize failed|Sync stream (failed|error)|Ascend Error Message'
    samples: ['RuntimeError: Sync stream failed:Ascend_0']
  - kind: preempted
    level: event
    ends: true
    pattern: '\*\*\* (JOB .*CANCELLED|STEP .*CANCELLED.*DUE TO)|PBS: job killed|TERM_(RUNLIMIT|PREEMPT|OWNER)|got signal: (1|15)\b|Received (Signals\.SIG(TERM|HUP)|1|15) death signal|`Termination signal` is detected|killed by signal: (Terminated|Hangup)|SIGTERMException|Received SIGTERM|\bpod\b.*\b[Ee]victed'
    samples: ['slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-01-01T00:00:00 DUE TO TIME LIMIT ***']
  - {kind: interrupted, level: event, ends: true, pattern: '^\s*KeyboardInterrupt\b', samples: [KeyboardInterrupt]}
  - kind: segfault
    level: event
    ends: true
    pattern: 'Segmentation [Ff]ault|\bSIGSEGV\b|段错误|fatal exception: access violation'
    samples: ['run.sh: line 3: 77 Segmentation fault      (core dumped) python a.py', 'Fatal Python error: Segmentation fault']
  - kind: abort
    level: event
    ends: true
    pattern: '(^|\d |: |[+-] +)Aborted\b( +\(core dumped\)|\s*$| {2,})|Fatal Python error: Aborted|已放弃|double free or corruption|^(free|malloc|munmap_chunk|realloc)\(\): |corrupted (size vs|double-linked)|\*\*\* Check failure stack trace'
    samples: ['Aborted (core dumped)', 'free(): invalid pointer']
  - kind: host_oom
    level: event
    ends: true
    certain: false
    pattern: '(^|\d |\d: |[+-] +|[\]s])Killed( {2,}|\s*$|: 9| python)|已杀死'
    samples: [Killed, 'run.sh: line 3: 77 Killed                  python a.py']
  - kind: preempted
    level: event
    ends: true
    pattern: '(^|\d |\d: |[+-] +|\])(Terminated|Hangup)( {2,}|\s*$| python)|^已终止'
    samples: [Terminated]
  # The kind follows from the status or signal that is captured. Qt wants each group's name to differ.
  - kind: exception
    level: event
    ends: true
    pattern: 'failed \(exitcode: (?<status1>-?\d+)\)|exits with return code = (?<status2>-?\d+)|exited on signal (?<signal3>\d+)|terminated with signal (?<signal4>SIG\w+)|died with <Signals\.(?<signal5>SIG\w+)|Process finished with exit code (?<status6>-?\d+)|Exited with exit code (?<status7>\d+)|terminated with exit code (?<status8>\d+)'
    samples: ['ERROR:api:failed (exitcode: 1) local_rank: 0 (pid: 9) of binary: python']
  - {kind: dataloader, level: event, pattern: 'DataLoader (worker|process).*exit(ed)? unexpectedly|Pin memory thread exited unexpectedly', samples: ['RuntimeError: DataLoader worker (pid(s) 8) exited unexpectedly']}
  - {kind: abort, level: vague, ends: true, pattern: 'terminate called (after|without)|\bSIGABRT\b', samples: ["terminate called after throwing an instance of 'std::runtime_error'"]}
  - {kind: preempted, level: aftermath, ends: true, pattern: '\*\*\* STEP .*CANCELLED', samples: ['slurmstepd: error: *** STEP 7.0 ON n1 CANCELLED AT 2025-01-01T00:00:00 ***']}
  - {kind: exception, level: aftermath, ends: true, pattern: 'ChildFailedError|CalledProcessError.*(train|launch|torchrun)|ProcessRaisedException', samples: ['torch.distributed.elastic.multiprocessing.errors.ChildFailedError: ']}
  - {kind: exception, level: event, ends: true, pattern: '(Illegal instruction|Bus error|Floating point exception)( +\(core dumped\)|\s*$)', samples: ['Illegal instruction (core dumped)']}
  - {kind: exception, level: aftermath, ends: true, pattern: '^\S+: error: (unrecognized|the following) arguments', samples: ['train.py: error: unrecognized arguments: --rate']}
  # The last line of a traceback. Any line above that also has this form ends the process.
  - role: raises
    pattern: '^ ?([A-Za-z_][\w.]*\.)?[A-Z_]\w*(Error|Exception|Interrupt|Failure|Fault|Timeout)(: (?![-\d.e%]+\s*$)|:?\s*$)|^ ?Exception: '
    samples: ['ValueError: shapes do not match', 'yaml.scanner.ScannerError: bad token']
