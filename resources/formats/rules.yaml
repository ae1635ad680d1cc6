# Lines whose meaning cannot be inferred. docs/log-formats.md describes the form. The tests read every sample.
version: 1
rules:
  - name: darknet
    pattern: '{step}: {loss}, {avg loss} avg ... {lr} rate, {batch time} seconds, {} images'
    only: true
    samples:
      - line: '12: 840.25, 901.5 avg, 0.0001 rate, 1.75 seconds, 768 images'
        step: 12
        values: {loss: 840.25, avg loss: 901.5, lr: 0.0001, batch time: 1.75}
      - line: ' 12: 840.25, 901.5 avg loss, 0.0001 rate, 1.75 seconds, 768 images, 3.5 hours left'
        step: 12
        values: {loss: 840.25, avg loss: 901.5, lr: 0.0001, batch time: 1.75}

  - name: darknet layer statistics
    pattern: 'Region ... Class: {}, Obj: {}'
    only: true
    samples:
      - line: 'Region 94 Avg IOU: 0.25, Class: 0.5, Obj: 0.75, No Obj: 0.125, .5R: 0.0, .75R: 0.0,  count: 2'
        values: {}

  - name: llm.c training
    pattern: 's:{step} trl:{train loss}'
    samples:
      - {line: 's:7 trl:9.25 lr:0.000008 norm:4.5', step: 7, values: {train loss: 9.25, norm: 4.5}}

  - name: llm.c validation
    pattern: 's:{step} tel:{val loss}'
    samples:
      - {line: 's:250 tel:6.5', step: 250, values: {val loss: 6.5}}

  - name: tf_cnn_benchmarks
    pattern: '{step} images/sec: {images/sec} +/- {} (jitter = {}) {loss}'
    only: true
    samples:
      - {line: "30\timages/sec: 212.5 +/- 0.4 (jitter = 1.1)\t7.75", step: 30, values: {images/sec: 212.5, loss: 7.75}}

  - name: WeNet
    pattern: 'TRAIN Batch {epoch}/{batch} loss'
    samples:
      - {line: 'DEBUG TRAIN Batch 0/300 loss 81.5 loss_att 60.25 lr 0.0001 rank 0', step: 300, values: {loss: 81.5}}

  - name: MindSpore's peak memory
    pattern: 'peak memory usage (with fragments): {peak memory (MB)}'
    samples:
      - {line: 'Actual peak memory usage (with fragments): 2048M', values: {peak memory (MB): 2048}}

  - name: MindSpore Lite's benchmark
    pattern: 'MinRunTime = {MinRunTime (ms)} ms, MaxRuntime = {MaxRuntime (ms)} ms, AvgRunTime = {AvgRunTime (ms)} ms'
    role: other
    only: true
    samples:
      - line: 'Model = net.ms, NumThreads = 2, MinRunTime = 6.5 ms, MaxRuntime = 8.25 ms, AvgRunTime = 7.125 ms'
        values: {MinRunTime (ms): 6.5, MaxRuntime (ms): 8.25, AvgRunTime (ms): 7.125}

  - name: MindSpore Lite's preparation
    pattern: 'PrepareTime = {PrepareTime (ms)} ms'
    role: other
    samples:
      - {line: 'PrepareTime = 30.5 ms', values: {PrepareTime (ms): 30.5}}

  - name: COCO table
    pattern: '(AP) @[ IoU=0.50:0.95 | area= all | maxDets={} ] = {mAP50-95}'
    only: true
    samples:
      - line: ' Average Precision  (AP) @[ IoU=0.50:0.95 | area=   all | maxDets=100 ] = 0.375'
        values: {mAP50-95: 0.375}

  - name: COCO table at one threshold
    pattern: '(AP) @[ IoU=0.50 | area= all | maxDets={} ] = {mAP50}'
    only: true
    samples:
      - line: ' Average Precision  (AP) @[ IoU=0.50      | area=   all | maxDets=100 ] = 0.625'
        values: {mAP50: 0.625}

  - name: the rest of the COCO table
    pattern: '@[ IoU={} ... maxDets={} ]'
    only: true
    samples:
      - {line: ' Average Precision  (AP) @[ IoU=0.75      | area=   all | maxDets=100 ] = 0.25', values: {}}
      - {line: ' Average Recall     (AR) @[ IoU=0.50:0.95 | area= small | maxDets=100 ] = -1.000', values: {}}
