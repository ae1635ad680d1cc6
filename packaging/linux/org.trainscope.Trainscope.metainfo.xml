<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.trainscope.Trainscope</id>
  <name>Trainscope</name>
  <summary>Watch training runs on remote machines</summary>
  <summary xml:lang="zh-CN">查看远程机器上的训练</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Paste your ssh command to see live loss, accuracy, throughput and each GPU's or NPU's memory. Compare runs, hear
      when and why one fails, and download checkpoints. Nothing is installed on the host, and the training code does
      not change.
    </p>
    <p xml:lang="zh-CN">粘贴 ssh 命令，即可实时查看损失、准确率、吞吐量和每张 GPU 或 NPU 的显存，还能对比实验、得知失败原因、下载检查点。主机上无需安装任何东西，训练代码也不用改。</p>
  </description>
  <launchable type="desktop-id">org.trainscope.Trainscope.desktop</launchable>
  <provides>
    <binary>trainscope</binary>
  </provides>
  <languages>
    <lang percentage="100">zh_CN</lang>
  </languages>
  <content_rating type="oars-1.1"/>
</component>
