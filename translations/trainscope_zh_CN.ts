<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>CloudHost</name>
    <message>
        <source>There are no keys for %1.</source>
        <translation>没有 %1 的密钥。</translation>
    </message>
    <message>
        <source>Enter them in the window, or set these variables: %1.</source>
        <translation>请在窗口中输入，或设置这些环境变量：%1。</translation>
    </message>
</context>
<context>
    <name>Tr</name>
    <message>
        <source>It is being written.</source>
        <translation>正在写入。</translation>
    </message>
    <message>
        <source>No checkpoint was found.</source>
        <translation>未找到检查点。</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Age</source>
        <translation>距今</translation>
    </message>
    <message>
        <source>complete</source>
        <translation>完整</translation>
    </message>
    <message>
        <source>Not all of the folder was searched. Name one further down.</source>
        <translation>该文件夹未搜索完。请指定更深一级的文件夹。</translation>
    </message>
    <message>
        <source>&quot;checkpoints&quot; takes one folder.</source>
        <translation>“checkpoints”只接受一个文件夹。</translation>
    </message>
    <message>
        <source>See &quot;trainscope checkpoints --help&quot;.</source>
        <translation>请参阅“trainscope checkpoints --help”。</translation>
    </message>
    <message>
        <source>List the checkpoints in a folder, oldest first.</source>
        <translation>按从旧到新的顺序列出文件夹中的检查点。</translation>
    </message>
    <message>
        <source>Read this SSH config in place of ~/.ssh/config.</source>
        <translation>用此 SSH 配置文件代替 ~/.ssh/config。</translation>
    </message>
    <message>
        <source>Read these format rules in place of the saved ones.</source>
        <translation>用此文件中的格式规则代替已保存的规则。</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 不存在。</translation>
    </message>
    <message>
        <source>Check the path.</source>
        <translation>请检查路径。</translation>
    </message>
    <message>
        <source>Print a table (the default), csv or json.</source>
        <translation>输出格式：table（默认）、csv 或 json。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a format.</source>
        <translation>“%1”不是有效的格式。</translation>
    </message>
    <message>
        <source>Choose table, csv or json.</source>
        <translation>请选择 table、csv 或 json。</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>No run is called &quot;%1&quot;.</source>
        <translation>没有名为“%1”的实验。</translation>
    </message>
    <message>
        <source>Give the name or the source of one of the runs.</source>
        <translation>请给出其中一个实验的名称或来源。</translation>
    </message>
    <message>
        <source>There is no column &quot;%1&quot;.</source>
        <translation>没有“%1”这一列。</translation>
    </message>
    <message>
        <source>Choose from: %1.</source>
        <translation>可选值：%1。</translation>
    </message>
    <message>
        <source>Show differences from the run with this name or source.</source>
        <translation>以此名称或来源的实验为基线，显示差值。</translation>
    </message>
    <message>
        <source>Sort by this column, best first; &quot;best&quot; chooses the one that matters most.</source>
        <translation>按此列排序，最优在前；“best”表示最重要的那一列。</translation>
    </message>
    <message>
        <source>Show every setting, not only those that differ.</source>
        <translation>显示全部配置项，而不只是有差异的。</translation>
    </message>
    <message>
        <source>Print every point of every run, as csv or json, in place of the table.</source>
        <translation>不输出表格，改以 csv 或 json 输出所有实验的全部数据点。</translation>
    </message>
    <message>
        <source>Print a row for each run: last and best values, and the settings that differ.</source>
        <translation>每个实验输出一行：最新值、最佳值以及有差异的配置项。</translation>
    </message>
    <message>
        <source>%1 was left out: it is a link to a folder or to nothing, or a special file.</source>
        <translation>已跳过 %1：它是指向文件夹的链接、失效链接或特殊文件。</translation>
    </message>
    <message>
        <source>Nothing was replaced. Add --overwrite, or choose another folder.</source>
        <translation>未替换任何文件。请加上 --overwrite，或换一个文件夹。</translation>
    </message>
    <message>
        <source>Reconnecting.</source>
        <translation>正在重新连接。</translation>
    </message>
    <message>
        <source>The same command then resumes.</source>
        <translation>之后再次执行同一命令即可续传。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; names no host.</source>
        <translation>“%1”中没有主机名。</translation>
    </message>
    <message>
        <source>Write it as HOST:PATH.</source>
        <translation>请写成 HOST:PATH。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; takes one or more sources, and a destination.</source>
        <translation>“%1”需要一个或多个来源，以及一个目标位置。</translation>
    </message>
    <message>
        <source>See &quot;trainscope %1 --help&quot;.</source>
        <translation>请参阅“trainscope %1 --help”。</translation>
    </message>
    <message>
        <source>The destination must be on this computer.</source>
        <translation>目标位置必须在本机上。</translation>
    </message>
    <message>
        <source>Start a local name that holds a colon with &quot;./&quot;.</source>
        <translation>含冒号的本地名称请以“./”开头。</translation>
    </message>
    <message>
        <source>The sources are on different hosts.</source>
        <translation>这些来源位于不同的主机上。</translation>
    </message>
    <message>
        <source>Run &quot;get&quot; once for each host.</source>
        <translation>请对每台主机分别执行一次“get”。</translation>
    </message>
    <message>
        <source>Check sizes only, not SHA-256.</source>
        <translation>只核对大小，不校验 SHA-256。</translation>
    </message>
    <message>
        <source>Replace files that have other content.</source>
        <translation>替换内容不同的文件。</translation>
    </message>
    <message>
        <source>Download files or folders; run it again to resume.</source>
        <translation>下载文件或文件夹；再次执行即可续传。</translation>
    </message>
    <message>
        <source>Save each folder as one tar file.</source>
        <translation>把每个文件夹保存为一个 tar 文件。</translation>
    </message>
    <message>
        <source>A local folder, or the new name of a single file.</source>
        <translation>本地文件夹，或单个文件的新名称。</translation>
    </message>
    <message>
        <source>Upload files or folders; run it again to resume.</source>
        <translation>上传文件或文件夹；再次执行即可续传。</translation>
    </message>
    <message>
        <source>The folder on the host, which is made if need be.</source>
        <translation>主机上的文件夹，不存在时会自动创建。</translation>
    </message>
    <message>
        <source>No GPU or NPU was found.</source>
        <translation>未找到 GPU 或 NPU。</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Used</source>
        <translation>已用</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总量</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>Temperature</source>
        <translation>温度</translation>
    </message>
    <message>
        <source>Power</source>
        <translation>功率</translation>
    </message>
    <message>
        <source>PID</source>
        <translation>PID</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>No device could be read: &quot;%1&quot;.</source>
        <translation>无法读取任何设备：“%1”。</translation>
    </message>
    <message>
        <source>Run the vendor&apos;s tool by hand to see more.</source>
        <translation>请手动运行厂商的工具查看详情。</translation>
    </message>
    <message>
        <source>Free devices: %1, of the %2 asked for.</source>
        <translation>需要 %2 个空闲设备，目前只有 %1 个。</translation>
    </message>
    <message>
        <source>Ask for fewer, or try again later.</source>
        <translation>请减少数量，或稍后再试。</translation>
    </message>
    <message>
        <source>&quot;devices&quot; takes one host or --from, and --free takes a positive number.</source>
        <translation>“devices”接受一台主机或 --from，--free 须为正数。</translation>
    </message>
    <message>
        <source>See &quot;trainscope devices --help&quot;.</source>
        <translation>请参阅“trainscope devices --help”。</translation>
    </message>
    <message>
        <source>Print each device&apos;s memory, load and processes.</source>
        <translation>输出每个设备的显存、利用率和进程。</translation>
    </message>
    <message>
        <source>Read a tool&apos;s saved output.</source>
        <translation>读取事先保存的工具输出。</translation>
    </message>
    <message>
        <source>Print the line that chooses this many free devices.</source>
        <translation>输出用于选用这么多个空闲设备的环境变量。</translation>
    </message>
    <message>
        <source>[USER@]HOST[:PORT] or an SSH alias. Without one, this computer.</source>
        <translation>[USER@]HOST[:PORT] 或 SSH 别名。省略时为本机。</translation>
    </message>
    <message>
        <source>No job was found.</source>
        <translation>未找到作业。</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>&quot;jobs&quot; takes one host.</source>
        <translation>“jobs”只接受一台主机。</translation>
    </message>
    <message>
        <source>See &quot;trainscope jobs --help&quot;.</source>
        <translation>请参阅“trainscope jobs --help”。</translation>
    </message>
    <message>
        <source>List training jobs and their logs.</source>
        <translation>列出训练作业及其日志。</translation>
    </message>
    <message>
        <source>Look in this Kubernetes namespace.</source>
        <translation>在此 Kubernetes 命名空间中查找。</translation>
    </message>
    <message>
        <source>Use this context of kubectl.</source>
        <translation>使用 kubectl 的此上下文。</translation>
    </message>
    <message>
        <source>Series</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>含义</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Unit</source>
        <translation>单位</translation>
    </message>
    <message>
        <source>Points</source>
        <translation>点数</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>Outcome: %1</source>
        <translation>结果：%1</translation>
    </message>
    <message>
        <source>probably %1</source>
        <translation>可能是 %1</translation>
    </message>
    <message>
        <source>Cause: %1, line %2: %3</source>
        <translation>原因：%1，第 %2 行：%3</translation>
    </message>
    <message>
        <source>Cause: %1: %2</source>
        <translation>原因：%1：%2</translation>
    </message>
    <message>
        <source>No metrics were found. Open the log in the window and click a number in it to name that number.</source>
        <translation>未找到指标。请在窗口中打开日志，点击其中的数字为它命名。</translation>
    </message>
    <message>
        <source>Reading: %1%</source>
        <translation>正在读取：%1%</translation>
    </message>
    <message>
        <source>Waiting for it.</source>
        <translation>正在等待它出现。</translation>
    </message>
    <message>
        <source>&quot;metrics&quot; takes one source.</source>
        <translation>“metrics”只接受一个来源。</translation>
    </message>
    <message>
        <source>See &quot;trainscope metrics --help&quot;.</source>
        <translation>请参阅“trainscope metrics --help”。</translation>
    </message>
    <message>
        <source>The batch size is not a positive number.</source>
        <translation>批大小必须是正数。</translation>
    </message>
    <message>
        <source>Give the examples in one step.</source>
        <translation>请给出每一步的样本数。</translation>
    </message>
    <message>
        <source>Print a run&apos;s series as a table, or every point as csv or json.</source>
        <translation>以表格输出实验的各项指标，或以 csv、json 输出全部数据点。</translation>
    </message>
    <message>
        <source>Print points as they arrive, until interrupted.</source>
        <translation>持续输出新到的数据点，直到被中断。</translation>
    </message>
    <message>
        <source>Examples in one step, for deriving examples/sec.</source>
        <translation>每一步的样本数，用于推算每秒样本数。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not an X axis.</source>
        <translation>“%1”不是有效的 X 轴。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a smoothing weight.</source>
        <translation>“%1”不是有效的平滑系数。</translation>
    </message>
    <message>
        <source>Give a number from 0 to 0.999.</source>
        <translation>请给出 0 到 0.999 之间的数。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a chart&apos;s size.</source>
        <translation>“%1”不是有效的图表尺寸。</translation>
    </message>
    <message>
        <source>Give one from 200x150 to 4000x4000.</source>
        <translation>尺寸须在 200x150 到 4000x4000 之间。</translation>
    </message>
    <message>
        <source>No run has the setting &quot;%1&quot;. &quot;trainscope compare&quot; lists those that differ.</source>
        <translation>没有实验带有配置项“%1”。“trainscope compare”会列出有差异的配置项。</translation>
    </message>
    <message>
        <source>&quot;plot&quot; needs a file to write.</source>
        <translation>“plot”需要指定输出文件。</translation>
    </message>
    <message>
        <source>Add -o charts.png, or .svg or .pdf.</source>
        <translation>请加上 -o charts.png，也可用 .svg 或 .pdf。</translation>
    </message>
    <message>
        <source>The file to write: .png, .svg or .pdf.</source>
        <translation>输出文件：.png、.svg 或 .pdf。</translation>
    </message>
    <message>
        <source>Draw only the charts whose name holds this. It may be repeated.</source>
        <translation>只绘制名称中含有此文字的图表。可多次指定。</translation>
    </message>
    <message>
        <source>step (the default), epoch, examples, elapsed or time.</source>
        <translation>step（默认）、epoch、examples、elapsed 或 time。</translation>
    </message>
    <message>
        <source>From 0 to 0.999; the default is 0.6.</source>
        <translation>0 到 0.999，默认为 0.6。</translation>
    </message>
    <message>
        <source>Use a log scale.</source>
        <translation>使用对数坐标。</translation>
    </message>
    <message>
        <source>Fit the 5th to 95th percentile of each series.</source>
        <translation>按每条曲线的第 5 至第 95 百分位数确定范围。</translation>
    </message>
    <message>
        <source>Give each run or group a chart of its own, with the same axes.</source>
        <translation>每个实验或分组单独一张图表，坐标轴保持一致。</translation>
    </message>
    <message>
        <source>Of one chart; the default is 620x360.</source>
        <translation>单张图表的尺寸，默认为 620x360。</translation>
    </message>
    <message>
        <source>Use the dark theme.</source>
        <translation>使用深色主题。</translation>
    </message>
    <message>
        <source>Save the runs&apos; charts as an image.</source>
        <translation>把实验的图表保存为图片。</translation>
    </message>
    <message>
        <source>Take all the sources as the logs of one resumed run.</source>
        <translation>把所有来源视为同一个实验断点续训的日志。</translation>
    </message>
    <message>
        <source>No source was named.</source>
        <translation>没有指定来源。</translation>
    </message>
    <message>
        <source>Name logs, folders or a glob such as &apos;runs/*&apos;.</source>
        <translation>请指定日志、文件夹或通配符，例如 &apos;runs/*&apos;。</translation>
    </message>
    <message>
        <source>No log matches %1.</source>
        <translation>没有与 %1 匹配的日志。</translation>
    </message>
    <message>
        <source>Check the pattern.</source>
        <translation>请检查通配符。</translation>
    </message>
    <message>
        <source>Read %1 of %2 runs</source>
        <translation>已读取 %1 个实验，共 %2 个</translation>
    </message>
    <message>
        <source>No metrics were found in %1.</source>
        <translation>在 %1 中未找到指标。</translation>
    </message>
    <message>
        <source>Cannot write the output: %1.</source>
        <translation>无法写出结果：%1。</translation>
    </message>
    <message>
        <source>Check where it is redirected to.</source>
        <translation>请检查输出被重定向到了哪里。</translation>
    </message>
    <message>
        <source>Passphrase for the key %1: </source>
        <translation>密钥 %1 的口令： </translation>
    </message>
    <message>
        <source>Password for %1: </source>
        <translation>%1 的密码： </translation>
    </message>
    <message>
        <source>The host key of %1 has changed; it is now %2 %3.</source>
        <translation>%1 的主机密钥已变更，现为 %2 %3。</translation>
    </message>
    <message>
        <source>The host key of %1 is unknown: %2 %3.</source>
        <translation>%1 的主机密钥未知：%2 %3。</translation>
    </message>
    <message>
        <source>That is normal after a rented machine restarts, but it is also what an attack looks like.</source>
        <translation>租用的机器重启后出现这种情况是正常的，但遭到攻击时也会如此。</translation>
    </message>
    <message>
        <source>Type &quot;yes&quot; to trust it: </source>
        <translation>输入“yes”表示信任： </translation>
    </message>
    <message>
        <source>To trust the new key, connect from a terminal or the window.</source>
        <translation>如要信任新密钥，请从终端或窗口中连接。</translation>
    </message>
    <message>
        <source>Connect once from a terminal, or set &quot;StrictHostKeyChecking accept-new&quot; in the SSH config.</source>
        <translation>请先从终端连接一次，或在 SSH 配置中设置“StrictHostKeyChecking accept-new”。</translation>
    </message>
    <message>
        <source>%1 needs a password, passphrase or code, and none was given.</source>
        <translation>%1 需要密码、口令或验证码，但没有提供。</translation>
    </message>
    <message>
        <source>Run this in a terminal, set SSH_ASKPASS, or use a key that the server accepts.</source>
        <translation>请在终端中运行，或设置 SSH_ASKPASS，或使用服务器接受的密钥。</translation>
    </message>
    <message>
        <source>There is no display to open the window on.</source>
        <translation>没有可用的显示器，无法打开窗口。</translation>
    </message>
    <message>
        <source>Run this on a desktop, or use a command; see &quot;trainscope --help&quot;.</source>
        <translation>请在桌面环境中运行，或改用命令；参阅“trainscope --help”。</translation>
    </message>
    <message>
        <source>Watch training runs live, here or on any machine that you can reach with ssh.</source>
        <translation>实时查看训练进展，无论在本机，还是在任何能用 ssh 连上的机器上。</translation>
    </message>
    <message>
        <source>Play generated runs, with no server.</source>
        <translation>播放生成的演示实验，无需服务器。</translation>
    </message>
    <message>
        <source>Use this workspace in place of the usual one.</source>
        <translation>用此工作区代替默认工作区。</translation>
    </message>
    <message>
        <source>Commands, which need no display:</source>
        <translation>命令（无需图形界面）：</translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation>显示此帮助。</translation>
    </message>
    <message>
        <source>See &quot;trainscope --help&quot;.</source>
        <translation>请参阅“trainscope --help”。</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of %2.</source>
        <translation>%1 超过了 %2 的大小上限。</translation>
    </message>
    <message>
        <source>Check that it is the right file.</source>
        <translation>请确认没有选错文件。</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>Check its permissions.</source>
        <translation>请检查它的权限。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>Free some space on this computer&apos;s disk, or check the folder&apos;s permissions.</source>
        <translation>请清理本机磁盘空间，或检查文件夹的权限。</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 小时 %2 分</translation>
    </message>
    <message>
        <source>%1 d %2 h</source>
        <translation>%1 天 %2 小时</translation>
    </message>
    <message>
        <source>%1 was saved by a newer Trainscope (format %2).</source>
        <translation>%1 是由更新版本的 Trainscope 保存的（格式 %2）。</translation>
    </message>
    <message>
        <source>Upgrade Trainscope to open it. The file was left as it is.</source>
        <translation>请升级 Trainscope 后再打开。文件未作改动。</translation>
    </message>
    <message>
        <source>%1 is damaged at line %2: %3.</source>
        <translation>%1 的第 %2 行已损坏：%3。</translation>
    </message>
    <message>
        <source>Correct it or move it away. The file was left as it is.</source>
        <translation>请修正该文件或将其移走。文件未作改动。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is missing</source>
        <translation>缺少“%1”</translation>
    </message>
    <message>
        <source>It has %1 of its %2 shards.</source>
        <translation>共 %2 个分片，目前只有 %1 个。</translation>
    </message>
    <message>
        <source>It still has a temporary name.</source>
        <translation>它仍是临时文件名。</translation>
    </message>
    <message>
        <source>Its index is missing.</source>
        <translation>缺少索引文件。</translation>
    </message>
    <message>
        <source>It holds no weights yet.</source>
        <translation>其中还没有权重。</translation>
    </message>
    <message>
        <source>It lacks trainer_state.json, which is written last.</source>
        <translation>缺少最后写入的 trainer_state.json。</translation>
    </message>
    <message>
        <source>YOUR-COMMAND</source>
        <translation>你的训练命令</translation>
    </message>
    <message>
        <source>The weights, optimizer, schedule, step and random state come back.</source>
        <translation>权重、优化器、学习率调度、步数和随机状态都会恢复。</translation>
    </message>
    <message>
        <source>This checkpoint has no optimizer state, so only the weights and the step come back.</source>
        <translation>此检查点不含优化器状态，因此只恢复权重和步数。</translation>
    </message>
    <message>
        <source>Your script must pass the flag on to trainer.train(), as the example scripts do.</source>
        <translation>你的脚本须像示例脚本那样，把该参数传给 trainer.train()。</translation>
    </message>
    <message>
        <source>The weights and the iteration come back, and so do the optimizer, schedule and random state unless they were left out in saving. Megatron loads the iteration that latest_checkpointed_iteration.txt names, so check that it says %1.</source>
        <translation>权重和迭代次数会恢复；只要保存时没有略去，优化器、学习率调度和随机状态也会恢复。Megatron 加载的是 latest_checkpointed_iteration.txt 中记录的那次迭代，请确认其内容为 %1。</translation>
    </message>
    <message>
        <source>MindYOLO 0.3 has no true resume. Only the weights are loaded: the optimizer, the epoch and the learning rate schedule start again.</source>
        <translation>MindYOLO 0.3 不支持真正的断点续训。它只加载权重：优化器、轮次和学习率调度都会从头开始。</translation>
    </message>
    <message>
        <source>The weights, optimizer, schedule and position come back. In some projects --resume takes no path; there, add --cfg-options load_from=PATH.</source>
        <translation>权重、优化器、学习率调度和训练进度都会恢复。有些项目的 --resume 不接受路径，此时请加上 --cfg-options load_from=PATH。</translation>
    </message>
    <message>
        <source>The weights, optimizer and epoch come back, with the settings that the checkpoint holds. A run that finished cannot be resumed.</source>
        <translation>权重、优化器和轮次会恢复，并沿用检查点中的配置。已完成的训练无法续训。</translation>
    </message>
    <message>
        <source>the PyTorch ImageNet example</source>
        <translation>PyTorch ImageNet 示例</translation>
    </message>
    <message>
        <source>The weights, optimizer, epoch and best accuracy come back, and the schedule follows. The random state does not, and an unfinished epoch starts again.</source>
        <translation>权重、优化器、轮次和最佳准确率会恢复，学习率调度随之衔接。随机状态不会恢复，未完成的那一轮将重新开始。</translation>
    </message>
    <message>
        <source>%1 · rank %2</source>
        <translation>%1 · rank %2</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>%1 (%2 ranks)</source>
        <translation>%1（%2 个 rank）</translation>
    </message>
    <message>
        <source>%1 (%2 runs)</source>
        <translation>%1（%2 个实验）</translation>
    </message>
    <message>
        <source>derived</source>
        <translation>推算值</translation>
    </message>
    <message>
        <source>by record</source>
        <translation>按记录序号</translation>
    </message>
    <message>
        <source>— train   - - eval</source>
        <translation>— 训练   - - 评估</translation>
    </message>
    <message>
        <source>- - eval</source>
        <translation>- - 评估</translation>
    </message>
    <message>
        <source>Examples / sec</source>
        <translation>样本/秒</translation>
    </message>
    <message>
        <source>Examples / sec per device</source>
        <translation>单卡样本/秒</translation>
    </message>
    <message>
        <source>Tokens / sec</source>
        <translation>Token/秒</translation>
    </message>
    <message>
        <source>Steps / sec</source>
        <translation>步/秒</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>NaN</source>
        <translation>NaN</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>%1 · eval</source>
        <translation>%1 · 评估</translation>
    </message>
    <message>
        <source>last</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>at step %1</source>
        <translation>第 %1 步时</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Device memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>peak, MiB</source>
        <translation>峰值（MiB）</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>用时</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>peak, %1</source>
        <translation>峰值，%1</translation>
    </message>
    <message>
        <source>median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>The device history in %1 is damaged, or from a newer Trainscope.</source>
        <translation>%1 中的设备历史记录已损坏，或来自更新版本的 Trainscope。</translation>
    </message>
    <message>
        <source>It was left as it is. Delete it and start again to keep a new one.</source>
        <translation>文件未作改动。删除它并重新启动后，即可重新记录。</translation>
    </message>
    <message>
        <source>It did not answer within %1 seconds.</source>
        <translation>%1 秒内没有响应。</translation>
    </message>
    <message>
        <source>%1 GiB</source>
        <translation>%1 GiB</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>The output lists more than %1 devices.</source>
        <translation>输出中列出的设备超过了 %1 个。</translation>
    </message>
    <message>
        <source>The tool printed nothing.</source>
        <translation>该工具没有任何输出。</translation>
    </message>
    <message>
        <source>It ended with exit status %1.</source>
        <translation>进程已结束，退出码为 %1。</translation>
    </message>
    <message>
        <source>It was ended by %1 (exit status %2).</source>
        <translation>进程被 %1 终止（退出码 %2）。</translation>
    </message>
    <message>
        <source>A device ran out of memory.</source>
        <translation>显存不足。</translation>
    </message>
    <message>
        <source>Lower the batch size or the input size, and make up for it with gradient accumulation. Check that no other job shares the device.</source>
        <translation>请减小批大小或输入尺寸，并用梯度累积来弥补。同时确认没有其他作业占用该设备。</translation>
    </message>
    <message>
        <source>The host ran out of memory.</source>
        <translation>主机内存不足。</translation>
    </message>
    <message>
        <source>The process was killed, probably because the host ran out of memory.</source>
        <translation>进程被强制终止，可能是因为主机内存不足。</translation>
    </message>
    <message>
        <source>Use fewer data-loading workers, cache less, or ask for more memory.</source>
        <translation>请减少数据加载进程数、少做缓存，或申请更多内存。</translation>
    </message>
    <message>
        <source>The process crashed with a segmentation fault.</source>
        <translation>进程因段错误而崩溃。</translation>
    </message>
    <message>
        <source>Check that the framework, driver and compiled extensions match. &quot;python -X faulthandler&quot; shows where it happens.</source>
        <translation>请检查框架、驱动和编译扩展的版本是否匹配。用“python -X faulthandler”可以看到出错位置。</translation>
    </message>
    <message>
        <source>The process aborted.</source>
        <translation>进程异常中止。</translation>
    </message>
    <message>
        <source>A native library gave up. The lines just above usually say which, and why.</source>
        <translation>某个底层库出错退出。紧邻的前几行通常会说明是哪个库以及原因。</translation>
    </message>
    <message>
        <source>The loss is no longer a number.</source>
        <translation>损失变成了 NaN 或无穷大。</translation>
    </message>
    <message>
        <source>Go back to an earlier checkpoint, and lower the learning rate, clip gradients or use bf16 in place of fp16.</source>
        <translation>请回退到更早的检查点，并降低学习率、启用梯度裁剪，或用 bf16 代替 fp16。</translation>
    </message>
    <message>
        <source>The ranks lost each other, or timed out waiting.</source>
        <translation>各 rank 之间通信中断或等待超时。</translation>
    </message>
    <message>
        <source>One of them has probably hung or died. Read the log of the rank that stopped first, and check the network.</source>
        <translation>可能有一个 rank 卡住或退出了。请查看最先停下的那个 rank 的日志，并检查网络。</translation>
    </message>
    <message>
        <source>A device or its runtime reported a fault.</source>
        <translation>设备或其运行时报告了故障。</translation>
    </message>
    <message>
        <source>The disk or your quota is full.</source>
        <translation>磁盘或配额已满。</translation>
    </message>
    <message>
        <source>Free some space, and keep fewer checkpoints. The one being saved is probably incomplete.</source>
        <translation>请清理空间，并少保留一些检查点。当时正在保存的那个可能不完整。</translation>
    </message>
    <message>
        <source>A data-loading worker died.</source>
        <translation>数据加载进程意外退出。</translation>
    </message>
    <message>
        <source>Use fewer workers, or give the container more shared memory. With no workers, the real error shows.</source>
        <translation>请减少加载进程数，或给容器分配更多共享内存。把加载进程数设为 0 可以看到真正的错误。</translation>
    </message>
    <message>
        <source>The run was stopped from outside.</source>
        <translation>训练被外部终止。</translation>
    </message>
    <message>
        <source>The run was interrupted.</source>
        <translation>训练被中断。</translation>
    </message>
    <message>
        <source>The run ended with an error.</source>
        <translation>训练因错误而结束。</translation>
    </message>
    <message>
        <source>too many settings, or too deeply nested</source>
        <translation>配置项过多或嵌套过深</translation>
    </message>
    <message>
        <source>The settings in %1 were not read: %2.</source>
        <translation>未读取 %1 中的配置：%2。</translation>
    </message>
    <message>
        <source>Correct the file if you need them; those in the log are not affected.</source>
        <translation>如需这些配置，请修正该文件；日志中的配置不受影响。</translation>
    </message>
    <message>
        <source>it is larger than %1</source>
        <translation>文件大于 %1</translation>
    </message>
    <message>
        <source>%1, at line %2</source>
        <translation>%1，位于第 %2 行</translation>
    </message>
    <message>
        <source>The event file has a damaged record at byte %1. The sound records around it were read. If the file was copied, copy it again.</source>
        <translation>事件文件在第 %1 字节处有一条损坏的记录，前后完好的记录均已读取。如果该文件是复制来的，请重新复制。</translation>
    </message>
    <message>
        <source>The compressed file is damaged, so only its start was read.</source>
        <translation>压缩文件已损坏，只读取了开头部分。</translation>
    </message>
    <message>
        <source>Copy or compress it again.</source>
        <translation>请重新复制或压缩。</translation>
    </message>
    <message>
        <source>The compressed file expands more than %1 times, so only its start was read.</source>
        <translation>压缩文件解压后膨胀超过 %1 倍，只读取了开头部分。</translation>
    </message>
    <message>
        <source>Unpack it first.</source>
        <translation>请先解压。</translation>
    </message>
    <message>
        <source>The compressed file ends early; what it holds was read. Copy it again for the rest.</source>
        <translation>压缩文件不完整，已读取现有内容。重新复制即可得到其余部分。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a known %2</source>
        <translation>“%1”不是已知的 %2</translation>
    </message>
    <message>
        <source>Write a piece of the line, with {name} in place of each number to read.</source>
        <translation>请写出该行的一段，用 {name} 代替每个要读取的数字。</translation>
    </message>
    <message>
        <source>The pattern is longer than %1 characters.</source>
        <translation>匹配模式超过了 %1 个字符。</translation>
    </message>
    <message>
        <source>The pattern names no number.</source>
        <translation>匹配模式中没有指定任何数字。</translation>
    </message>
    <message>
        <source>there are more than %1 rules</source>
        <translation>规则超过了 %1 条</translation>
    </message>
    <message>
        <source>Line %1 is longer than the limit of %2, so it was passed over.</source>
        <translation>第 %1 行超过了 %2 的长度上限，已跳过。</translation>
    </message>
    <message>
        <source>Line %1 has more cells than the header&apos;s %2, so such rows were passed over. If the numbers have decimal commas, save the file with semicolons between cells.</source>
        <translation>第 %1 行的单元格多于表头的 %2 个，此类行均已跳过。如果数字以逗号作小数点，请改用分号分隔单元格。</translation>
    </message>
    <message>
        <source>In line %1, the comma in &quot;%2&quot; was read as a decimal comma. If it groups thousands, save the file without such separators.</source>
        <translation>第 %1 行“%2”中的逗号已按小数点处理。如果它是千位分隔符，请去掉后重新保存。</translation>
    </message>
    <message>
        <source>In line %1, the cell under &quot;%2&quot; is not a number, so it was left out.</source>
        <translation>第 %1 行“%2”列的单元格不是数字，已忽略。</translation>
    </message>
    <message>
        <source>Line %1 holds binary data, which was passed over. Check that this is the right file.</source>
        <translation>第 %1 行含有二进制数据，已跳过。请确认没有选错文件。</translation>
    </message>
    <message>
        <source>Line %1 nests brackets more than %2 deep, so the rest of it was passed over.</source>
        <translation>第 %1 行的括号嵌套超过 %2 层，该行其余部分已跳过。</translation>
    </message>
    <message>
        <source>There is no SFTP either.</source>
        <translation>SFTP 也不可用。</translation>
    </message>
    <message>
        <source>%1 holds more than %2 files.</source>
        <translation>%1 中的文件超过了 %2 个。</translation>
    </message>
    <message>
        <source>Copy its subfolders one by one.</source>
        <translation>请逐个复制其子文件夹。</translation>
    </message>
    <message>
        <source>Check that this account may read it.</source>
        <translation>请确认此账号有读取权限。</translation>
    </message>
    <message>
        <source>Cannot write on the host: %1.</source>
        <translation>无法在主机上写入：%1。</translation>
    </message>
    <message>
        <source>Check the folder&apos;s permissions, and the free space there.</source>
        <translation>请检查该文件夹的权限和剩余空间。</translation>
    </message>
    <message>
        <source>A quote (%1) is never closed.</source>
        <translation>引号（%1）没有闭合。</translation>
    </message>
    <message>
        <source>Close it or remove it.</source>
        <translation>请补全或删除该引号。</translation>
    </message>
    <message>
        <source>That kubectl command names no log.</source>
        <translation>这条 kubectl 命令没有指定日志。</translation>
    </message>
    <message>
        <source>Paste one such as &quot;kubectl logs -n NAMESPACE NAME&quot;.</source>
        <translation>请粘贴类似“kubectl logs -n NAMESPACE NAME”的命令。</translation>
    </message>
    <message>
        <source>--kubeconfig is not supported.</source>
        <translation>不支持 --kubeconfig。</translation>
    </message>
    <message>
        <source>Set KUBECONFIG, or merge the file into ~/.kube/config.</source>
        <translation>请设置 KUBECONFIG，或把该文件合并到 ~/.kube/config。</translation>
    </message>
    <message>
        <source>The text is longer than %1 characters.</source>
        <translation>文本超过了 %1 个字符。</translation>
    </message>
    <message>
        <source>Put a long command in a script.</source>
        <translation>较长的命令请写进脚本。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a job&apos;s address.</source>
        <translation>“%1”不是有效的作业地址。</translation>
    </message>
    <message>
        <source>kubectl is not installed there.</source>
        <translation>那里没有安装 kubectl。</translation>
    </message>
    <message>
        <source>Install it, or use a host that has it; on the command line, name that with --on.</source>
        <translation>请先安装，或改用装有它的主机；在命令行中可用 --on 指定。</translation>
    </message>
    <message>
        <source>The cluster did not accept your credentials: &quot;%1&quot;.</source>
        <translation>集群不接受你的凭据：“%1”。</translation>
    </message>
    <message>
        <source>They have probably expired. Log in again, or get a new kubeconfig.</source>
        <translation>凭据可能已过期。请重新登录，或获取新的 kubeconfig。</translation>
    </message>
    <message>
        <source>The cluster denied access: &quot;%1&quot;.</source>
        <translation>集群拒绝了访问：“%1”。</translation>
    </message>
    <message>
        <source>Check the namespace, or ask its administrator for the right to list pods and read their logs.</source>
        <translation>请检查命名空间，或向管理员申请列出 Pod 和读取其日志的权限。</translation>
    </message>
    <message>
        <source>kubectl is not set up for that cluster: &quot;%1&quot;.</source>
        <translation>kubectl 尚未配置该集群：“%1”。</translation>
    </message>
    <message>
        <source>&quot;kubectl config get-contexts&quot; lists those that it knows.</source>
        <translation>可用“kubectl config get-contexts”列出已配置的集群。</translation>
    </message>
    <message>
        <source>The cluster did not answer: &quot;%1&quot;.</source>
        <translation>集群没有响应：“%1”。</translation>
    </message>
    <message>
        <source>Check the network, any VPN, and the server&apos;s address in the kubeconfig.</source>
        <translation>请检查网络、VPN 以及 kubeconfig 中的服务器地址。</translation>
    </message>
    <message>
        <source>kubectl failed: &quot;%1&quot;.</source>
        <translation>kubectl 执行失败：“%1”。</translation>
    </message>
    <message>
        <source>Check that &quot;kubectl get pods&quot; works there.</source>
        <translation>请确认在那里可以正常执行“kubectl get pods”。</translation>
    </message>
    <message>
        <source>It went over its memory limit (OOMKilled).</source>
        <translation>超出了内存限制（OOMKilled）。</translation>
    </message>
    <message>
        <source>kubectl did not print a list of pods.</source>
        <translation>kubectl 没有输出 Pod 列表。</translation>
    </message>
    <message>
        <source>Check that &quot;kubectl get pods -o json&quot; works there.</source>
        <translation>请确认在那里可以正常执行“kubectl get pods -o json”。</translation>
    </message>
    <message>
        <source>Pod %1: %2</source>
        <translation>Pod %1：%2</translation>
    </message>
    <message>
        <source>Pod %1 is pending. %2</source>
        <translation>Pod %1 正在等待调度。%2</translation>
    </message>
    <message>
        <source>tmux pane %1</source>
        <translation>tmux 窗格 %1</translation>
    </message>
    <message>
        <source>only a terminal</source>
        <translation>仅输出到终端</translation>
    </message>
    <message>
        <source>nowhere that can be read</source>
        <translation>没有可读取的输出</translation>
    </message>
    <message>
        <source>Slurm says %1.</source>
        <translation>Slurm 报告的状态为 %1。</translation>
    </message>
    <message>
        <source>Cannot read the local copy %1: %2.</source>
        <translation>无法读取本地副本 %1：%2。</translation>
    </message>
    <message>
        <source>Remove the run and add it again to fetch a new copy.</source>
        <translation>请移除该实验后重新添加，以获取新的副本。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; in its log</source>
        <translation>日志中的“%1”</translation>
    </message>
    <message>
        <source>the most that its processes held on one device</source>
        <translation>其进程在单个设备上的最大占用</translation>
    </message>
    <message>
        <source>Batch headroom is unknown</source>
        <translation>无法判断批大小还能增加多少</translation>
    </message>
    <message>
        <source>TensorFlow, JAX and older MindSpore reserve nearly all memory at start, so the reading does not show what is needed.</source>
        <translation>TensorFlow、JAX 和较旧的 MindSpore 启动时就会预占几乎全部显存，因此读数不代表实际用量。</translation>
    </message>
    <message>
        <source>To measure it, have the job print its peak, as in &quot;peak memory: 12.5 GiB&quot;.</source>
        <translation>如需测量，请让作业打印峰值，例如“peak memory: 12.5 GiB”。</translation>
    </message>
    <message>
        <source>MindSpore&apos;s own &quot;Actual peak memory usage&quot; line is read too.</source>
        <translation>MindSpore 自带的“Actual peak memory usage”一行也能识别。</translation>
    </message>
    <message>
        <source>The log does not give the batch size. Set it in the Run menu.</source>
        <translation>日志中没有批大小。请在“实验”菜单中设置。</translation>
    </message>
    <message>
        <source>%1 peaked at %2 with batch %3: %4.</source>
        <translation>%1 在批大小为 %3 时峰值为 %2，依据：%4。</translation>
    </message>
    <message>
        <source>Its tightest device has room for %1, and a tenth is kept spare.</source>
        <translation>显存最少的设备可用 %1，其中留出一成余量。</translation>
    </message>
    <message>
        <source>The two runs tell the fixed cost from the cost of an example.</source>
        <translation>通过这两个实验可以区分固定开销和每个样本的开销。</translation>
    </message>
    <message>
        <source>All memory is assumed to grow with the batch. A second run at another size would sharpen this.</source>
        <translation>这里假定显存全部随批大小增长。再用另一个批大小跑一次，估计会更准。</translation>
    </message>
    <message>
        <source>Little room for a larger batch</source>
        <translation>批大小几乎没有增加的余地</translation>
    </message>
    <message>
        <source>Batch %1 already needs most of the memory.</source>
        <translation>批大小 %1 已占用大部分显存。</translation>
    </message>
    <message>
        <source>Batch %1 should fit</source>
        <translation>批大小应可增至 %1</translation>
    </message>
    <message>
        <source>It is %1 now. Let an evaluation pass first, since that may need more.</source>
        <translation>当前为 %1。请先等一次评估跑完，因为评估可能需要更多显存。</translation>
    </message>
    <message>
        <source>Probably waiting for data</source>
        <translation>可能在等待数据</translation>
    </message>
    <message>
        <source>%1 is %2 busy while all %3 CPU cores are full. A larger batch will not help.</source>
        <translation>%1 的利用率为 %2，而 %3 个 CPU 核心均已满载。增大批大小无济于事。</translation>
    </message>
    <message>
        <source>Means of the last %1 readings: device %2, CPU %3.</source>
        <translation>最近 %1 次读数的均值：设备 %2，CPU %3。</translation>
    </message>
    <message>
        <source>Try lighter augmentation, cached or smaller inputs, or a machine with more cores.</source>
        <translation>可以尝试简化数据增强、缓存或缩小输入，或换用核心更多的机器。</translation>
    </message>
    <message>
        <source>%1 has not been a number since step %2.</source>
        <translation>自第 %2 步起，%1 就不再是有效数值。</translation>
    </message>
    <message>
        <source>The search of %1 stopped at its limit of %2 runs or %3 folders. Narrow it with a glob.</source>
        <translation>对 %1 的搜索已达上限（%2 个实验或 %3 个文件夹）。请用通配符缩小范围。</translation>
    </message>
    <message>
        <source>Loading</source>
        <translation>加载中</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Quiet</source>
        <translation>无输出</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Offline</source>
        <translation>离线</translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Gone</source>
        <translation>已消失</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>启动中</translation>
    </message>
    <message>
        <source>by timestamps</source>
        <translation>按时间戳</translation>
    </message>
    <message>
        <source>by step time</source>
        <translation>按单步耗时</translation>
    </message>
    <message>
        <source>The source is empty.</source>
        <translation>来源为空。</translation>
    </message>
    <message>
        <source>Sources that start with &quot;%1&quot; are not supported.</source>
        <translation>不支持以“%1”开头的来源。</translation>
    </message>
    <message>
        <source>standard input</source>
        <translation>标准输入</translation>
    </message>
    <message>
        <source>Training has slowed by more than 30%, and stays slow.</source>
        <translation>训练速度下降超过 30%，且一直没有恢复。</translation>
    </message>
    <message>
        <source>Look for another job on the devices, a slow disk, or a rank that lags.</source>
        <translation>请检查是否有其他作业占用设备、磁盘是否变慢，或是否有 rank 掉队。</translation>
    </message>
    <message>
        <source>The loss is diverging: it is over twice what it was.</source>
        <translation>损失正在发散：已超过先前的两倍。</translation>
    </message>
    <message>
        <source>Consider going back to an earlier checkpoint, with a lower learning rate.</source>
        <translation>建议回退到更早的检查点，并降低学习率。</translation>
    </message>
    <message>
        <source>Free some space, or download and delete old checkpoints.</source>
        <translation>请清理空间，或把旧的检查点下载后删除。</translation>
    </message>
    <message>
        <source>The run&apos;s disk has less free space than one checkpoint takes.</source>
        <translation>实验所在磁盘的剩余空间已不够保存一个检查点。</translation>
    </message>
    <message>
        <source>At this rate, the run&apos;s disk will be full before the run ends.</source>
        <translation>照此速度，训练结束前磁盘就会写满。</translation>
    </message>
    <message>
        <source>%1 held %2 of %3</source>
        <translation>%1 已用 %2，共 %3</translation>
    </message>
    <message>
        <source>%1 d</source>
        <translation>%1 天</translation>
    </message>
    <message>
        <source>step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>epoch</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>examples seen</source>
        <translation>已见样本数</translation>
    </message>
    <message>
        <source>elapsed time</source>
        <translation>已用时间</translation>
    </message>
    <message>
        <source>wall time</source>
        <translation>实际时间</translation>
    </message>
    <message>
        <source>step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>epoch %1</source>
        <translation>第 %1 轮</translation>
    </message>
    <message>
        <source>%1 examples</source>
        <translation>%1 个样本</translation>
    </message>
    <message>
        <source>after %1</source>
        <translation>%1后</translation>
    </message>
    <message>
        <source>The run has more than %1 series, so the later ones are left out. A name that changes on every line is the usual cause.</source>
        <translation>该实验的指标超过了 %1 个，多出的已忽略。常见原因是指标名称每行都在变化。</translation>
    </message>
    <message>
        <source>%1 would not run a command: %2.</source>
        <translation>%1 拒绝执行命令：%2。</translation>
    </message>
    <message>
        <source>Check that &quot;ssh HOST sh&quot; works, and the server&apos;s MaxSessions.</source>
        <translation>请确认“ssh HOST sh”可以正常执行，并检查服务器的 MaxSessions。</translation>
    </message>
    <message>
        <source>The host key of %1 is marked as revoked in known_hosts.</source>
        <translation>%1 的主机密钥在 known_hosts 中已被标记为吊销。</translation>
    </message>
    <message>
        <source>Ask the machine&apos;s owner for its new key.</source>
        <translation>请向机器的管理员索取新密钥。</translation>
    </message>
    <message>
        <source>The host key of %1 is unknown (%2).</source>
        <translation>%1 的主机密钥未知（%2）。</translation>
    </message>
    <message>
        <source>StrictHostKeyChecking is &quot;yes&quot;, so add the key to known_hosts yourself.</source>
        <translation>StrictHostKeyChecking 设为了“yes”，请自行把该密钥加入 known_hosts。</translation>
    </message>
    <message>
        <source>Name the right key with -i, and add -o IdentitiesOnly=yes to offer no other.</source>
        <translation>请用 -i 指定正确的密钥，并加上 -o IdentitiesOnly=yes 以免尝试其他密钥。</translation>
    </message>
    <message>
        <source>The key %1 cannot be used: %2.</source>
        <translation>无法使用密钥 %1：%2。</translation>
    </message>
    <message>
        <source>Check that the file is whole, and an RSA, ECDSA or Ed25519 key.</source>
        <translation>请确认文件完整，且为 RSA、ECDSA 或 Ed25519 密钥。</translation>
    </message>
    <message>
        <source>The passphrase does not unlock %1.</source>
        <translation>该口令无法解锁 %1。</translation>
    </message>
    <message>
        <source>Check it and connect again.</source>
        <translation>请核对后重新连接。</translation>
    </message>
    <message>
        <source>%1 (in the agent)</source>
        <translation>%1（在 SSH 代理中）</translation>
    </message>
    <message>
        <source>The server asked more than %1 questions.</source>
        <translation>服务器的提问超过了 %1 个。</translation>
    </message>
    <message>
        <source>%1 refused the password.</source>
        <translation>%1 拒绝了该密码。</translation>
    </message>
    <message>
        <source>%1 refused the password or the code.</source>
        <translation>%1 拒绝了该密码或验证码。</translation>
    </message>
    <message>
        <source>Check it and the user name, then connect again.</source>
        <translation>请核对输入的内容和用户名，然后重新连接。</translation>
    </message>
    <message>
        <source>%1 refused the key %2.</source>
        <translation>%1 拒绝了密钥 %2。</translation>
    </message>
    <message>
        <source>Check the user name, and that this is the key that the machine was created with.</source>
        <translation>请检查用户名，并确认这是创建该机器时所用的密钥。</translation>
    </message>
    <message>
        <source>There is no way to log in to %1, which accepts: %2.</source>
        <translation>没有可用于登录 %1 的方式，它接受：%2。</translation>
    </message>
    <message>
        <source>Name a key file with -i, or add the key to your SSH agent.</source>
        <translation>请用 -i 指定密钥文件，或把密钥加入 SSH 代理。</translation>
    </message>
    <message>
        <source>%1 did not answer as an SSH server. %2</source>
        <translation>%1 的响应不像 SSH 服务器。%2</translation>
    </message>
    <message>
        <source>Check the network and the port, and that the machine has finished starting.</source>
        <translation>请检查网络和端口，并确认机器已启动完毕。</translation>
    </message>
    <message>
        <source>The jump host %1 cannot reach %2: %3.</source>
        <translation>跳板机 %1 无法连到 %2：%3。</translation>
    </message>
    <message>
        <source>Check the address and port, and that the jump host allows forwarding.</source>
        <translation>请检查地址和端口，并确认跳板机允许转发。</translation>
    </message>
    <message>
        <source>%1 stopped answering.</source>
        <translation>%1 不再响应。</translation>
    </message>
    <message>
        <source>Check the network.</source>
        <translation>请检查网络。</translation>
    </message>
    <message>
        <source>The connection to %1 was lost.</source>
        <translation>与 %1 的连接已中断。</translation>
    </message>
    <message>
        <source>%1 closed the connection: &quot;%2&quot;.</source>
        <translation>%1 关闭了连接：“%2”。</translation>
    </message>
    <message>
        <source>Check the network, and that the machine is still running.</source>
        <translation>请检查网络，并确认机器仍在运行。</translation>
    </message>
    <message>
        <source>The host&apos;s SFTP did not start: %1.</source>
        <translation>主机的 SFTP 未能启动：%1。</translation>
    </message>
    <message>
        <source>Check that &quot;sftp HOST&quot; works, and that its login scripts print nothing.</source>
        <translation>请确认“sftp HOST”可以正常执行，且登录脚本没有任何输出。</translation>
    </message>
    <message>
        <source>no answer came</source>
        <translation>没有收到响应</translation>
    </message>
    <message>
        <source>No such file or folder</source>
        <translation>文件或文件夹不存在</translation>
    </message>
    <message>
        <source>Permission denied</source>
        <translation>权限不足</translation>
    </message>
    <message>
        <source>SFTP failure %1</source>
        <translation>SFTP 错误 %1</translation>
    </message>
    <message>
        <source>The way to %1 has more than %2 jumps.</source>
        <translation>连到 %1 需要的跳转超过了 %2 次。</translation>
    </message>
    <message>
        <source>Check ProxyJump in the SSH config for a loop.</source>
        <translation>请检查 SSH 配置中的 ProxyJump 是否形成了循环。</translation>
    </message>
    <message>
        <source>The SSH config gives %1 the port &quot;%2&quot;.</source>
        <translation>SSH 配置为 %1 指定的端口是“%2”。</translation>
    </message>
    <message>
        <source>Use a number from 1 to 65535.</source>
        <translation>请使用 1 到 65535 之间的数字。</translation>
    </message>
    <message>
        <source>Paste a command such as: ssh -p 2222 user@host</source>
        <translation>请粘贴类似这样的命令：ssh -p 2222 user@host</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a port.</source>
        <translation>“%1”不是有效的端口。</translation>
    </message>
    <message>
        <source>The option -%1 has no value.</source>
        <translation>选项 -%1 缺少取值。</translation>
    </message>
    <message>
        <source>The command names no host.</source>
        <translation>命令中没有主机名。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a host name.</source>
        <translation>“%1”不是有效的主机名。</translation>
    </message>
    <message>
        <source>Check the address and port, that the machine is running, and any VPN or allow-list that it needs.</source>
        <translation>请检查地址和端口，确认机器正在运行，并检查所需的 VPN 或白名单。</translation>
    </message>
    <message>
        <source>%1 did not answer.</source>
        <translation>%1 没有响应。</translation>
    </message>
    <message>
        <source>No host is named &quot;%1&quot;.</source>
        <translation>找不到名为“%1”的主机。</translation>
    </message>
    <message>
        <source>Check the spelling and this computer&apos;s network.</source>
        <translation>请检查拼写和本机的网络。</translation>
    </message>
    <message>
        <source>Cannot connect to %1: %2.</source>
        <translation>无法连接到 %1：%2。</translation>
    </message>
    <message>
        <source>The ProxyCommand said: &quot;%1&quot;.</source>
        <translation>ProxyCommand 的输出：“%1”。</translation>
    </message>
    <message>
        <source>%1 changed each time that it was copied, or arrived damaged.</source>
        <translation>%1 每次复制时都在变化，或传输后已损坏。</translation>
    </message>
    <message>
        <source>Wait until it has been written, and try again.</source>
        <translation>请等它写完再试。</translation>
    </message>
    <message>
        <source>%1 vanished while it was being copied.</source>
        <translation>%1 在复制过程中消失了。</translation>
    </message>
    <message>
        <source>If the run keeps only its last few checkpoints, choose a newer one.</source>
        <translation>如果该实验只保留最近几个检查点，请选一个较新的。</translation>
    </message>
    <message>
        <source>There is not enough space in %1: %2 is needed, and %3 is free.</source>
        <translation>%1 的空间不足：需要 %2，可用 %3。</translation>
    </message>
    <message>
        <source>Free some space, or choose a folder on another disk.</source>
        <translation>请清理空间，或选择其他磁盘上的文件夹。</translation>
    </message>
    <message>
        <source>%1 exists with other content.</source>
        <translation>%1 已存在且内容不同。</translation>
    </message>
    <message>
        <source>%1 files exist with other content, such as %2.</source>
        <translation>有 %1 个文件已存在且内容不同，例如 %2。</translation>
    </message>
    <message>
        <source>%1 is a link, which could lead outside the destination.</source>
        <translation>%1 是链接，可能指向目标位置之外。</translation>
    </message>
    <message>
        <source>Move it, or choose another folder.</source>
        <translation>请将其移走，或换一个文件夹。</translation>
    </message>
    <message>
        <source>Cannot make the folder %1.</source>
        <translation>无法创建文件夹 %1。</translation>
    </message>
    <message>
        <source>Check the permissions, and that no file has that name.</source>
        <translation>请检查权限，并确认没有同名文件。</translation>
    </message>
    <message>
        <source>%1 is a folder.</source>
        <translation>%1 是文件夹。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; cannot be the name of a file on this computer.</source>
        <translation>“%1”不能用作本机上的文件名。</translation>
    </message>
    <message>
        <source>The host listed &quot;%1&quot;, which is not inside %2.</source>
        <translation>主机列出的“%1”不在 %2 之内。</translation>
    </message>
    <message>
        <source>Do not trust this host.</source>
        <translation>请勿信任此主机。</translation>
    </message>
    <message>
        <source>%1 does not exist on the host, or may not be read.</source>
        <translation>%1 在主机上不存在，或无权读取。</translation>
    </message>
    <message>
        <source>%1 is neither a file nor a folder.</source>
        <translation>%1 既不是文件也不是文件夹。</translation>
    </message>
    <message>
        <source>Two of the sources are named %1.</source>
        <translation>有两个来源都叫 %1。</translation>
    </message>
    <message>
        <source>Copy them to different folders.</source>
        <translation>请把它们复制到不同的文件夹。</translation>
    </message>
    <message>
        <source>The disk would not store %1.</source>
        <translation>磁盘未能写入 %1。</translation>
    </message>
    <message>
        <source>Move what is in the way, or choose another folder.</source>
        <translation>请移走占用该位置的内容，或换一个文件夹。</translation>
    </message>
    <message>
        <source>scp ended early</source>
        <translation>scp 提前结束</translation>
    </message>
    <message>
        <source>The host has no usable &quot;stat&quot; command: %1.</source>
        <translation>主机上没有可用的“stat”命令：%1。</translation>
    </message>
    <message>
        <source>The host&apos;s answer is longer than any that can be read.</source>
        <translation>主机返回的内容过长，无法读取。</translation>
    </message>
    <message>
        <source>Copy fewer files at once.</source>
        <translation>请减少一次复制的文件数。</translation>
    </message>
    <message>
        <source>The shell on the host ended.</source>
        <translation>主机上的 shell 已退出。</translation>
    </message>
    <message>
        <source>a transfer has no source, or an unknown state</source>
        <translation>有一项传输缺少来源，或状态未知</translation>
    </message>
    <message>
        <source>checking</source>
        <translation>校验中</translation>
    </message>
    <message>
        <source>%1/s</source>
        <translation>%1/s</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>剩余 %1</translation>
    </message>
    <message>
        <source>1 file</source>
        <translation>1 个文件</translation>
    </message>
    <message>
        <source>%1 files</source>
        <translation>%1 个文件</translation>
    </message>
    <message>
        <source>verified by SHA-256</source>
        <translation>已通过 SHA-256 校验</translation>
    </message>
    <message>
        <source>only the size was checked</source>
        <translation>只核对了大小</translation>
    </message>
    <message>
        <source>%1 already there</source>
        <translation>%1 个已存在</translation>
    </message>
    <message>
        <source>the id &quot;%1&quot; is used twice or is not plain letters and digits</source>
        <translation>标识“%1”重复，或含有字母和数字以外的字符</translation>
    </message>
    <message>
        <source>no host has the id &quot;%1&quot;</source>
        <translation>没有标识为“%1”的主机</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is none of %2</source>
        <translation>“%1”不在 %2 之列</translation>
    </message>
    <message>
        <source>the part &quot;%1&quot; is no run, or is joined twice</source>
        <translation>组成部分“%1”不是实验，或被合并了两次</translation>
    </message>
    <message>
        <source>eval</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>train</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>rank %1</translation>
    </message>
    <message>
        <source>record %1</source>
        <translation>第 %1 条记录</translation>
    </message>
    <message>
        <source>smoothed</source>
        <translation>平滑值</translation>
    </message>
    <message>
        <source>range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>%1 – %2</source>
        <translation>%1 – %2</translation>
    </message>
    <message>
        <source>Charts cannot be saved as &quot;%1&quot;.</source>
        <translation>图表不能保存为“%1”。</translation>
    </message>
    <message>
        <source>End the name in .png, .svg or .pdf.</source>
        <translation>文件名请以 .png、.svg 或 .pdf 结尾。</translation>
    </message>
    <message>
        <source>record</source>
        <translation>记录序号</translation>
    </message>
    <message>
        <source>smoothing %1</source>
        <translation>平滑 %1</translation>
    </message>
    <message>
        <source>There is no chart to save.</source>
        <translation>没有可保存的图表。</translation>
    </message>
    <message>
        <source>Choose a run that has metrics, or another filter.</source>
        <translation>请选择有指标的实验，或更改筛选条件。</translation>
    </message>
    <message>
        <source>The folder of %1 does not exist.</source>
        <translation>%1 所在的文件夹不存在。</translation>
    </message>
    <message>
        <source>Create it, or choose another.</source>
        <translation>请先创建，或换一个文件夹。</translation>
    </message>
    <message>
        <source>Training charts</source>
        <translation>训练图表</translation>
    </message>
    <message>
        <source>Drawn by Trainscope</source>
        <translation>由 Trainscope 绘制</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
    <message>
        <source>The system&apos;s keychain could not be used: %1.</source>
        <translation>无法使用系统钥匙串：%1。</translation>
    </message>
    <message>
        <source>The secret is kept in memory until Trainscope closes. Use an SSH key, or start a keychain such as GNOME Keyring.</source>
        <translation>密码只保存在内存中，Trainscope 关闭后即清除。请改用 SSH 密钥，或启动 GNOME Keyring 等钥匙串。</translation>
    </message>
    <message>
        <source>How to Resume</source>
        <translation>如何续训</translation>
    </message>
    <message>
        <source>Resume command</source>
        <translation>续训命令</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>This looks like a run of %1. To carry on from %2, run this yourself:</source>
        <translation>这看起来是用 %1 训练的。要从 %2 继续，请自行执行：</translation>
    </message>
    <message>
        <source>Trainscope does not know this framework&apos;s flag for resuming. This is the last good checkpoint:</source>
        <translation>Trainscope 不知道此框架用哪个参数续训。最后一个完好的检查点是：</translation>
    </message>
    <message>
        <source>The command is running. It ends when the window closes.</source>
        <translation>命令正在运行，窗口关闭时会随之结束。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Run this command on %1?</source>
        <translation>在 %1 上执行此命令？</translation>
    </message>
    <message>
        <source>The command has finished.</source>
        <translation>命令已执行完毕。</translation>
    </message>
    <message>
        <source>It may start work, so it is run only when you say so.</source>
        <translation>它可能会启动任务，因此只在你确认后才执行。</translation>
    </message>
    <message>
        <source>Run…</source>
        <translation>执行…</translation>
    </message>
    <message>
        <source>No log matches %1 yet.</source>
        <translation>还没有与 %1 匹配的日志。</translation>
    </message>
    <message>
        <source>Each match becomes a run as soon as it appears.</source>
        <translation>匹配项一出现就会成为一个实验。</translation>
    </message>
    <message>
        <source>If the job has not started yet, it is read as soon as it appears.</source>
        <translation>如果作业还没启动，文件一出现就会读取。</translation>
    </message>
    <message>
        <source>Line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1，第 %2 行</translation>
    </message>
    <message>
        <source>Just before: %1.</source>
        <translation>出错前：%1。</translation>
    </message>
    <message>
        <source>The last complete checkpoint before that is %1.</source>
        <translation>此前最后一个完整的检查点是 %1。</translation>
    </message>
    <message>
        <source>How to resume…</source>
        <translation>如何续训…</translation>
    </message>
    <message>
        <source>Show the line</source>
        <translation>查看该行</translation>
    </message>
    <message>
        <source>It may have finished, or been killed for want of memory or by a restart of the machine.</source>
        <translation>它可能已经跑完，也可能因内存不足或机器重启而被终止。</translation>
    </message>
    <message>
        <source>The process is alive, but has been quiet for longer than usual.</source>
        <translation>进程还在，但没有输出的时间比平时长。</translation>
    </message>
    <message>
        <source>It may be evaluating, compiling or stuck. Python holds back redirected output unless started with &quot;python -u&quot;.</source>
        <translation>它可能在评估、编译，也可能卡住了。除非用“python -u”启动，否则 Python 会缓冲重定向的输出。</translation>
    </message>
    <message>
        <source>No metrics were found in %1 so far.</source>
        <translation>暂未在 %1 中找到指标。</translation>
    </message>
    <message>
        <source>If it has some, click one of the numbers below and name it. If a Python job prints late, start it with &quot;python -u&quot;.</source>
        <translation>如果其中有指标，请点击下方的数字为它命名。如果 Python 作业输出滞后，请用“python -u”启动。</translation>
    </message>
    <message>
        <source>offline</source>
        <translation>离线</translation>
    </message>
    <message>
        <source>connecting…</source>
        <translation>连接中…</translation>
    </message>
    <message>
        <source>live</source>
        <translation>在线</translation>
    </message>
    <message>
        <source>stale</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>retry in %1 s</source>
        <translation>%1 秒后重试</translation>
    </message>
    <message>
        <source>not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>Loading %1%</source>
        <translation>加载中 %1%</translation>
    </message>
    <message>
        <source>last data %1 ago</source>
        <translation>最近数据在 %1前</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1%</translation>
    </message>
    <message>
        <source>loss %1</source>
        <translation>损失 %1</translation>
    </message>
    <message>
        <source>%1 logs joined</source>
        <translation>已合并 %1 份日志</translation>
    </message>
    <message>
        <source>%1 is disconnected.</source>
        <translation>%1 已断开连接。</translation>
    </message>
    <message>
        <source>Its runs show their local copies.</source>
        <translation>它的实验显示的是本地副本。</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Connect again</source>
        <translation>重新连接</translation>
    </message>
    <message>
        <source>Trainscope keeps trying, and no line will be lost.</source>
        <translation>Trainscope 会持续重试，日志一行也不会丢。</translation>
    </message>
    <message>
        <source>Try now</source>
        <translation>立即重试</translation>
    </message>
    <message>
        <source>Waiting for the host</source>
        <translation>等待主机</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在开始…</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Failed: %1</source>
        <translation>失败：%1</translation>
    </message>
    <message>
        <source>Not replaced: %1</source>
        <translation>未替换：%1</translation>
    </message>
    <message>
        <source>left out: %1</source>
        <translation>已跳过：%1</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>What is replaced cannot be brought back.</source>
        <translation>被替换的内容无法恢复。</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Replace…</source>
        <translation>替换…</translation>
    </message>
    <message>
        <source>Show in folder</source>
        <translation>在文件夹中显示</translation>
    </message>
    <message>
        <source>from step time, batch %1</source>
        <translation>由单步耗时和批大小 %1 推算</translation>
    </message>
    <message>
        <source>from steps/sec, batch %1</source>
        <translation>由每秒步数和批大小 %1 推算</translation>
    </message>
    <message>
        <source>Sort by %1</source>
        <translation>按“%1”排序</translation>
    </message>
    <message>
        <source>out of memory</source>
        <translation>显存不足</translation>
    </message>
    <message>
        <source>killed</source>
        <translation>进程被终止</translation>
    </message>
    <message>
        <source>crashed</source>
        <translation>进程崩溃</translation>
    </message>
    <message>
        <source>NaN loss</source>
        <translation>损失变为 NaN</translation>
    </message>
    <message>
        <source>ranks out of touch</source>
        <translation>rank 间通信中断</translation>
    </message>
    <message>
        <source>device fault</source>
        <translation>设备故障</translation>
    </message>
    <message>
        <source>disk full</source>
        <translation>磁盘已满</translation>
    </message>
    <message>
        <source>data loader died</source>
        <translation>数据加载进程退出</translation>
    </message>
    <message>
        <source>Connect it if you trust the command.</source>
        <translation>如果你信任这条命令，请手动连接。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Sort…</source>
        <translation>排序…</translation>
    </message>
    <message>
        <source>No checkpoint to resume from has been found. The Checkpoints tab can look in another folder.</source>
        <translation>没有找到可用于续训的检查点。可以在“检查点”标签页中添加其他文件夹。</translation>
    </message>
    <message>
        <source>Reach process://, k8s://, slurm://, tmux:// and cmd: sources from this host.</source>
        <translation>通过这台主机访问 process://、k8s://、slurm://、tmux:// 和 cmd: 来源。</translation>
    </message>
    <message>
        <source>Whole run</source>
        <translation>完整实验</translation>
    </message>
    <message>
        <source>%1 may be this run&apos;s or another job&apos;s, so it was not read. Name its folder to read it.</source>
        <translation>%1 可能属于本实验，也可能属于其他作业，因此未读取。如需读取，请指定它所在的文件夹。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 中的 %1</translation>
    </message>
    <message>
        <source>by epoch</source>
        <translation>按轮</translation>
    </message>
    <message>
        <source>by its progress bar</source>
        <translation>按进度条</translation>
    </message>
    <message>
        <source>as steps arrive</source>
        <translation>按到达速度</translation>
    </message>
    <message>
        <source>from timestamps, batch %1</source>
        <translation>由时间戳和批大小 %1 推算</translation>
    </message>
    <message>
        <source>as steps arrive, batch %1</source>
        <translation>由到达速度和批大小 %1 推算</translation>
    </message>
    <message>
        <source>%1 (superseded)</source>
        <translation>%1（已被取代）</translation>
    </message>
    <message>
        <source>%1 · smoothed mean</source>
        <translation>%1 · 平滑后的均值</translation>
    </message>
    <message>
        <source>%1 · mean</source>
        <translation>%1 · 均值</translation>
    </message>
    <message>
        <source>%1 may be this run&apos;s, or another job&apos;s.</source>
        <translation>%1 可能属于本实验，也可能属于其他作业。</translation>
    </message>
    <message>
        <source>%1 and %2 more may be this run&apos;s, or another job&apos;s.</source>
        <translation>%1 及另外 %2 个文件可能属于本实验，也可能属于其他作业。</translation>
    </message>
    <message>
        <source>Such a file is not read until you say so.</source>
        <translation>经你确认后才会读取。</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>What this job prints cannot be read, and it has written no metrics file so far.</source>
        <translation>无法读取此作业打印的内容，它也尚未写出指标文件。</translation>
    </message>
    <message>
        <source>One is shown as soon as it appears. To see what a job prints, start it in tmux, or add &quot;2&gt;&amp;1 | tee train.log&quot;.</source>
        <translation>指标文件一出现就会显示。要查看作业打印的内容，请在 tmux 中启动它，或加上“2&gt;&amp;1 | tee train.log”。</translation>
    </message>
    <message>
        <source>Looking for a complete checkpoint…</source>
        <translation>正在查找完整的检查点…</translation>
    </message>
    <message>
        <source>The process has ended, and nothing says why.</source>
        <translation>进程已结束，但没有任何信息说明原因。</translation>
    </message>
    <message>
        <source>saved; cannot be checked</source>
        <translation>已保存；无法校验</translation>
    </message>
    <message>
        <source>%1 would be larger than the limit of %2, so it was left as it is.</source>
        <translation>%1 将超过 %2 的上限，因此保持原样。</translation>
    </message>
    <message>
        <source>Remove what you no longer need.</source>
        <translation>请移除不再需要的内容。</translation>
    </message>
    <message>
        <source>It is still marked as unfinished.</source>
        <translation>它仍带有“未完成”标记。</translation>
    </message>
    <message>
        <source>The file &quot;%1&quot; does not name it yet.</source>
        <translation>文件“%1”尚未指向它。</translation>
    </message>
    <message>
        <source>No record says that every rank has written its part.</source>
        <translation>没有记录表明每个 rank 都已写完各自的部分。</translation>
    </message>
    <message>
        <source>The weights, optimizer, schedule and position come back.</source>
        <translation>将恢复权重、优化器、学习率调度和训练进度。</translation>
    </message>
    <message>
        <source>%1 is free, but %2 does not tell which number a framework gives it.</source>
        <translation>%1 空闲，但 %2 没有给出它在框架中的编号。</translation>
    </message>
    <message>
        <source>Uncorrected ECC errors</source>
        <translation>有未纠正的 ECC 错误</translation>
    </message>
    <message>
        <source>Not on the bus (%1)</source>
        <translation>已掉卡（%1）</translation>
    </message>
    <message>
        <source>The event file has records of more than %1, which were passed over with any scalars in them. Write large summaries apart from the scalars.</source>
        <translation>事件文件中有超过 %1 的记录，这些记录及其中的标量已被跳过。请把大的摘要与标量分开写入。</translation>
    </message>
    <message>
        <source>The table&apos;s date was read as %1, but its day and month may be the other way round. To be sure, save dates with the year first.</source>
        <translation>表格中的日期被读作 %1，但日和月可能相反。为避免歧义，请按年份在前的格式保存日期。</translation>
    </message>
    <message>
        <source>Slurm no longer knows job %1.</source>
        <translation>Slurm 已没有作业 %1 的记录。</translation>
    </message>
    <message>
        <source>The host key of %1 was not recorded, so a change of it would go unnoticed.</source>
        <translation>%1 的主机密钥未能记录，因此密钥变更时将无法察觉。</translation>
    </message>
    <message>
        <source>Secrets are not saved. Type yours in place of ***.</source>
        <translation>密钥不会被保存。请把 *** 替换为你的密钥。</translation>
    </message>
    <message>
        <source>the disk is full</source>
        <translation>磁盘已满</translation>
    </message>
    <message>
        <source>Another download has written %1 meanwhile.</source>
        <translation>另一个下载已在此期间写入 %1。</translation>
    </message>
    <message>
        <source>Start this one again to check that file.</source>
        <translation>请重新开始此下载以校验该文件。</translation>
    </message>
    <message>
        <source>This line has no number.</source>
        <translation>这一行没有数字。</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Read as</source>
        <translation>读作</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>The log has no line &quot;%1&quot;.</source>
        <translation>日志中没有“%1”这一行。</translation>
    </message>
    <message>
        <source>Give a line&apos;s number, counted from 1, or a piece of its text.</source>
        <translation>请给出行号（从 1 开始），或该行的一段文字。</translation>
    </message>
    <message>
        <source>Say what was made of one line, given by its number or a piece of its text.</source>
        <translation>说明某一行是如何被读取的；用行号或该行的一段文字指定。</translation>
    </message>
    <message>
        <source>A port that the ranks need is already in use.</source>
        <translation>各 rank 需要的端口已被占用。</translation>
    </message>
    <message>
        <source>End the earlier job that still holds it, or choose another with --master_port. For HCCL, set HCCL_IF_BASE_PORT.</source>
        <translation>请结束仍占用该端口的作业，或用 --master_port 另选一个。使用 HCCL 时请设置 HCCL_IF_BASE_PORT。</translation>
    </message>
    <message>
        <source>The run reached its time limit.</source>
        <translation>实验达到了时间上限。</translation>
    </message>
    <message>
        <source>Ask for more time, or resume from the last checkpoint in a new job.</source>
        <translation>请申请更长的时间，或在新作业中从最后的检查点续训。</translation>
    </message>
    <message>
        <source>The cluster took the run&apos;s machine away.</source>
        <translation>集群收回了实验所用的机器。</translation>
    </message>
    <message>
        <source>Resume from the last checkpoint. Save more often, or use a queue that is not preempted.</source>
        <translation>请从最后的检查点续训。可以更频繁地保存，或改用不会被抢占的队列。</translation>
    </message>
    <message>
        <source>The job was cancelled.</source>
        <translation>作业已被取消。</translation>
    </message>
    <message>
        <source>If that was not you, ask the cluster&apos;s administrators why.</source>
        <translation>如果不是你取消的，请向集群管理员询问原因。</translation>
    </message>
    <message>
        <source>The run ended with its terminal or login.</source>
        <translation>实验随终端关闭或登录断开而结束。</translation>
    </message>
    <message>
        <source>Start it in tmux. With torchrun, nohup is not enough.</source>
        <translation>请在 tmux 中启动。使用 torchrun 时，只用 nohup 是不够的。</translation>
    </message>
    <message>
        <source>The script refused its command line.</source>
        <translation>脚本不接受其命令行参数。</translation>
    </message>
    <message>
        <source>Correct the argument that the line names. --help lists what the script takes.</source>
        <translation>请修改该行指出的参数。--help 会列出脚本接受的参数。</translation>
    </message>
    <message>
        <source>A Python module is missing, or does not load.</source>
        <translation>某个 Python 模块缺失或无法加载。</translation>
    </message>
    <message>
        <source>Check that the job uses the right environment, and that the module was built for its framework&apos;s version.</source>
        <translation>请检查作业使用的环境是否正确，以及该模块是否与框架版本匹配。</translation>
    </message>
    <message>
        <source>A device has a hardware fault.</source>
        <translation>设备出现硬件故障。</translation>
    </message>
    <message>
        <source>Resume on another device, and tell the machine&apos;s owner.</source>
        <translation>请换一个设备续训，并通知机器的所有者。</translation>
    </message>
    <message>
        <source>An assertion or a bad address usually means an index or label out of range.</source>
        <translation>断言失败或非法地址通常意味着索引或标签越界。</translation>
    </message>
    <message>
        <source>Someone or something sent it SIGTERM, such as a scheduler or a shutdown. Resume from the last checkpoint.</source>
        <translation>它收到了 SIGTERM，可能来自用户、调度器或关机。请从最后的检查点续训。</translation>
    </message>
    <message>
        <source>It is part of a sentence.</source>
        <translation>它是句子的一部分。</translation>
    </message>
    <message>
        <source>It is a line number in the source code.</source>
        <translation>它是源代码中的行号。</translation>
    </message>
    <message>
        <source>It is part of a path.</source>
        <translation>它是路径的一部分。</translation>
    </message>
    <message>
        <source>It is an argument of a call, as in a printed model.</source>
        <translation>它是某个调用的参数，例如打印出的模型结构。</translation>
    </message>
    <message>
        <source>It is one of a list that is too long, or has no metric&apos;s name.</source>
        <translation>它所在的列表太长，或没有指标名称。</translation>
    </message>
    <message>
        <source>It is the spread of the value before it.</source>
        <translation>它是前一个值的波动范围。</translation>
    </message>
    <message>
        <source>It is the change of the value before it.</source>
        <translation>它是前一个值的变化量。</translation>
    </message>
    <message>
        <source>It is how far a progress bar has come.</source>
        <translation>它是进度条的进度。</translation>
    </message>
    <message>
        <source>It counts a part of a whole.</source>
        <translation>它表示总数中的一部分。</translation>
    </message>
    <message>
        <source>Its name is that of something which is never charted, such as time left.</source>
        <translation>它的名称属于从不绘图的一类，例如剩余时间。</translation>
    </message>
    <message>
        <source>Its name comes too often in this line.</source>
        <translation>它的名称在这一行中出现次数过多。</translation>
    </message>
    <message>
        <source>It is a counter, but not the one that says where training stands.</source>
        <translation>它是计数器，但不是表示训练进度的那一个。</translation>
    </message>
    <message>
        <source>The line tells of saving or loading a checkpoint.</source>
        <translation>这一行说的是保存或加载检查点。</translation>
    </message>
    <message>
        <source>The line tells of preparing data.</source>
        <translation>这一行说的是数据准备。</translation>
    </message>
    <message>
        <source>The line is configuration.</source>
        <translation>这一行是配置。</translation>
    </message>
    <message>
        <source>The line sums up the whole run.</source>
        <translation>这一行是整个实验的汇总。</translation>
    </message>
    <message>
        <source>No name in this line is that of a metric.</source>
        <translation>这一行中没有指标名称。</translation>
    </message>
    <message>
        <source>A rule leaves it out.</source>
        <translation>有一条规则排除了它。</translation>
    </message>
    <message>
        <source>No name stands before it.</source>
        <translation>它前面没有名称。</translation>
    </message>
    <message>
        <source>The line is a library&apos;s or a scheduler&apos;s own.</source>
        <translation>这一行是某个库或调度器自己的输出。</translation>
    </message>
    <message>
        <source>The line is source code.</source>
        <translation>这一行是源代码。</translation>
    </message>
    <message>
        <source>It has not changed during training.</source>
        <translation>它在训练过程中没有变化。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is no known metric. It is charted once such lines recur with other values.</source>
        <translation>“%1”不是已知的指标。这类行以不同的值再次出现后才会绘图。</translation>
    </message>
    <message>
        <source>It reads as &quot;%1&quot;, but stands in a dump, in quoted code or after the end, or you left it out.</source>
        <translation>它读作“%1”，但位于配置输出、引用的代码中或训练结束之后，或者已被你排除。</translation>
    </message>
    <message>
        <source>Its name or its place says so.</source>
        <translation>由它的名称或位置得出。</translation>
    </message>
    <message>
        <source>Its column&apos;s heading says so.</source>
        <translation>由它所在列的标题得出。</translation>
    </message>
    <message>
        <source>Its column holds no metric.</source>
        <translation>它所在的列不是指标。</translation>
    </message>
    <message>
        <source>Its record begins in line %1.</source>
        <translation>它所在的记录从第 %1 行开始。</translation>
    </message>
    <message>
        <source>the step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>the epoch</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>a counter&apos;s total</source>
        <translation>计数器的总数</translation>
    </message>
    <message>
        <source>the rank</source>
        <translation>rank</translation>
    </message>
    <message>
        <source>the time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>the setting %1</source>
        <translation>配置项 %1</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>未采用</translation>
    </message>
    <message>
        <source>Read the lines around it in the log.</source>
        <translation>请在日志中查看它前后的几行。</translation>
    </message>
    <message>
        <source>Its name and its line give it the role %1 and the phase %2. It is at step %3.</source>
        <translation>根据它的名称和所在行，其角色为 %1，阶段为 %2，位于第 %3 步。</translation>
    </message>
    <message>
        <source>&quot;runs&quot; takes no source.</source>
        <translation>“runs”不接受来源参数。</translation>
    </message>
    <message>
        <source>Name a workspace with --workspace, or use &quot;compare&quot; for logs and folders.</source>
        <translation>请用 --workspace 指定工作区；要查看日志和文件夹，请用“compare”。</translation>
    </message>
    <message>
        <source>The workspace has no runs. Add some in the window.</source>
        <translation>该工作区没有实验。请在窗口中添加。</translation>
    </message>
    <message>
        <source>List a workspace&apos;s runs from their local copies, without connecting.</source>
        <translation>根据本地副本列出工作区的实验，不连接主机。</translation>
    </message>
    <message>
        <source>%1 was replaced while it was being read.</source>
        <translation>%1 在读取过程中被替换。</translation>
    </message>
    <message>
        <source>This deletes the local copy of the logs, %1. The originals are not touched.</source>
        <translation>这会删除日志的本地副本（%1），原始文件不受影响。</translation>
    </message>
    <message>
        <source>Remove %1 runs?</source>
        <translation>移除 %1 个实验？</translation>
    </message>
    <message>
        <source>Remove the run &quot;%1&quot;?</source>
        <translation>移除实验“%1”？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Remove &quot;%1&quot; and its runs?</source>
        <translation>移除“%1”及其实验？</translation>
    </message>
    <message>
        <source>Name the file itself.</source>
        <translation>请指定文件本身。</translation>
    </message>
    <message>
        <source>The event file is of the unknown version &quot;%1&quot;, so parts of it may be missing. Look for a newer Trainscope.</source>
        <translation>事件文件的版本“%1”未知，部分内容可能缺失。请查看是否有更新的 Trainscope。</translation>
    </message>
    <message>
        <source>This file is a picture, which the Media tab shows. For curves, open the run&apos;s folder or its log.</source>
        <translation>这个文件是图片，可在“媒体”标签页中查看。要看曲线，请打开实验的文件夹或日志。</translation>
    </message>
    <message>
        <source>The %1 file is of version %2, and only those up to %3 can be read. Look for a newer Trainscope.</source>
        <translation>%1 文件的版本为 %2，而只能读取 %3 及更早的版本。请查看是否有更新的 Trainscope。</translation>
    </message>
    <message>
        <source>The %1 file has records of more than %2, which were passed over. Log large values as files.</source>
        <translation>%1 文件中有超过 %2 的记录，已跳过。请把较大的值记录为文件。</translation>
    </message>
    <message>
        <source>The %1 file is damaged at byte %2. The sound blocks around it were read. If the file was copied, copy it again.</source>
        <translation>%1 文件在第 %2 字节处损坏。其前后完好的数据块已读取。如果该文件是复制来的，请重新复制。</translation>
    </message>
    <message>
        <source>The MLflow metric &quot;%1&quot; has damaged lines, which were passed over.</source>
        <translation>MLflow 指标“%1”中有损坏的行，已跳过。</translation>
    </message>
    <message>
        <source>%1 has recorded that the run failed.</source>
        <translation>%1 记录显示该实验已失败。</translation>
    </message>
    <message>
        <source>%1 has recorded that the run was stopped.</source>
        <translation>%1 记录显示该实验被中止。</translation>
    </message>
    <message>
        <source>The path %1 leads out of the run&apos;s folder, so it is not read.</source>
        <translation>路径 %1 指向实验文件夹之外，因此不予读取。</translation>
    </message>
    <message>
        <source>Download it to see it.</source>
        <translation>请下载后查看。</translation>
    </message>
    <message>
        <source>It is only on the host.</source>
        <translation>它只在主机上。</translation>
    </message>
    <message>
        <source>Connect to see it.</source>
        <translation>连接后即可查看。</translation>
    </message>
    <message>
        <source>%1 ends inside a record, and all before that was read. Its writer was killed or is still at work, or the file was cut short.</source>
        <translation>%1 在一条记录的中途结束，此前的内容均已读取。写入它的程序已被终止或仍在运行，或者文件被截断。</translation>
    </message>
    <message>
        <source>Media of more than %1 each were passed over. Log smaller ones.</source>
        <translation>单个超过 %1 的媒体已跳过。请记录更小的媒体。</translation>
    </message>
    <message>
        <source>The run has media under more than %1 names, so the later ones are left out. Log them under one name, with a step.</source>
        <translation>该实验的媒体名称超过 %1 个，后面的已略去。请用同一个名称并带上步数来记录。</translation>
    </message>
    <message>
        <source>%1 is no MLflow database of a known version: %2.</source>
        <translation>%1 不是已知版本的 MLflow 数据库：%2。</translation>
    </message>
    <message>
        <source>Check that this is the right file.</source>
        <translation>请确认文件是否正确。</translation>
    </message>
    <message>
        <source>%1 is damaged, so some of it is missing: %2.</source>
        <translation>%1 已损坏，部分内容缺失：%2。</translation>
    </message>
    <message>
        <source>If the file was copied, copy it again.</source>
        <translation>如果该文件是复制来的，请重新复制。</translation>
    </message>
    <message>
        <source>%1 holds no run yet.</source>
        <translation>%1 中还没有实验。</translation>
    </message>
    <message>
        <source>%1 holds no run or experiment &quot;%2&quot;.</source>
        <translation>%1 中没有名为“%2”的 run 或 experiment。</translation>
    </message>
    <message>
        <source>%1 holds several runs, and this is the newest. Open the database itself in the window, or with &quot;trainscope compare&quot;, for all of them.</source>
        <translation>%1 中有多个实验，这是最新的一个。要查看全部，请在窗口中或用“trainscope compare”打开数据库本身。</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of %2 for MLflow.</source>
        <translation>%1 超过了 MLflow 数据 %2 的上限。</translation>
    </message>
    <message>
        <source>Open the job&apos;s log instead, or give new runs a store of their own.</source>
        <translation>请改为打开作业的日志，或让新实验使用单独的存储。</translation>
    </message>
    <message>
        <source>It holds no finite value.</source>
        <translation>其中没有有限的数值。</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>正在加载…</translation>
    </message>
    <message>
        <source>This run has none.</source>
        <translation>该实验没有此项。</translation>
    </message>
    <message>
        <source>It begins at step %1.</source>
        <translation>从第 %1 步开始才有。</translation>
    </message>
    <message>
        <source>The folder holds %1 runs of %2, which are shown as one. For each apart, open the tracker&apos;s own folder in the window, or with &quot;trainscope compare&quot;.</source>
        <translation>该文件夹中有 %1 个 %2 实验，现合并显示为一个。要分别查看，请在窗口中或用“trainscope compare”打开该跟踪工具自己的文件夹。</translation>
    </message>
    <message>
        <source>Chart this series or formula. Repeat it for more lines on that chart.</source>
        <translation>绘制此指标或公式。重复使用可在同一图表中添加多条线。</translation>
    </message>
    <message>
        <source>Chart those against this series or formula.</source>
        <translation>以此指标或公式为横轴。</translation>
    </message>
    <message>
        <source>Use a log scale along X.</source>
        <translation>X 轴使用对数刻度。</translation>
    </message>
    <message>
        <source>Around a group&apos;s mean: std or range.</source>
        <translation>分组均值周围的色带：std 或 range。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a band.</source>
        <translation>“%1”不是色带类型。</translation>
    </message>
    <message>
        <source>--x needs --y.</source>
        <translation>--x 需要与 --y 一起使用。</translation>
    </message>
    <message>
        <source>Say what to chart against it, as in --y loss.</source>
        <translation>请指明纵轴，例如 --y loss。</translation>
    </message>
    <message>
        <source>A chart holds %1 lines at most.</source>
        <translation>一个图表最多有 %1 条线。</translation>
    </message>
    <message>
        <source>Give --y fewer times.</source>
        <translation>请减少 --y 的次数。</translation>
    </message>
    <message>
        <source>It is not known whether a higher &quot;%1&quot; is better.</source>
        <translation>不知道“%1”是否越高越好。</translation>
    </message>
    <message>
        <source>Add :max or :min to its name.</source>
        <translation>请在名称后加上 :max 或 :min。</translation>
    </message>
    <message>
        <source>There is no series &quot;%1&quot;.</source>
        <translation>没有名为“%1”的指标。</translation>
    </message>
    <message>
        <source>Take the mean of the runs that share this setting. It may be repeated.</source>
        <translation>对此配置项相同的实验取平均。可重复使用。</translation>
    </message>
    <message>
        <source>Rank by this series. End it in :min or :max to say which is better.</source>
        <translation>按此指标排名。以 :min 或 :max 结尾可指明哪个方向更好。</translation>
    </message>
    <message>
        <source>With --by, rank by the last value and not the best.</source>
        <translation>与 --by 一起使用：按最后的值而不是最佳值排名。</translation>
    </message>
    <message>
        <source>--last needs --by.</source>
        <translation>--last 需要与 --by 一起使用。</translation>
    </message>
    <message>
        <source>Name a series, as in --by val_loss.</source>
        <translation>请指定一个指标，例如 --by val_loss。</translation>
    </message>
    <message>
        <source>Print a table (the default), csv, json, markdown or latex.</source>
        <translation>输出 table（默认）、csv、json、markdown 或 latex。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; does not suit --%2.</source>
        <translation>“%1”不适用于 --%2。</translation>
    </message>
    <message>
        <source>Give a number from %1 to %2.</source>
        <translation>请给出 %1 到 %2 之间的数。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a place for the legend.</source>
        <translation>“%1”不是图例的位置。</translation>
    </message>
    <message>
        <source>The font &quot;%1&quot; is not installed, so a similar one is used.</source>
        <translation>未安装字体“%1”，已改用相近的字体。</translation>
    </message>
    <message>
        <source>How many charts stand in a row.</source>
        <translation>每行的图表数。</translation>
    </message>
    <message>
        <source>The font&apos;s family.</source>
        <translation>字体名称。</translation>
    </message>
    <message>
        <source>In points; the default is 9.</source>
        <translation>单位为磅；默认为 9。</translation>
    </message>
    <message>
        <source>In place of each chart&apos;s own. It may be empty.</source>
        <translation>代替各图表自己的标题。可以为空。</translation>
    </message>
    <message>
        <source>The label of each X axis.</source>
        <translation>各 X 轴的标签。</translation>
    </message>
    <message>
        <source>The label of each Y axis.</source>
        <translation>各 Y 轴的标签。</translation>
    </message>
    <message>
        <source>above (the default), below or none.</source>
        <translation>above（默认）、below 或 none。</translation>
    </message>
    <message>
        <source>Training report</source>
        <translation>训练报告</translation>
    </message>
    <message>
        <source>&quot;report&quot; needs a file to write.</source>
        <translation>“report”需要一个输出文件。</translation>
    </message>
    <message>
        <source>Add -o report.html.</source>
        <translation>请加上 -o report.html。</translation>
    </message>
    <message>
        <source>A report cannot be saved as &quot;%1&quot;.</source>
        <translation>报告不能保存为“%1”。</translation>
    </message>
    <message>
        <source>End the name in .html.</source>
        <translation>文件名请以 .html 结尾。</translation>
    </message>
    <message>
        <source>The HTML file to write.</source>
        <translation>要写入的 HTML 文件。</translation>
    </message>
    <message>
        <source>In place of the project&apos;s name.</source>
        <translation>代替项目名称。</translation>
    </message>
    <message>
        <source>Save one web page with the runs&apos; table, charts, notes and failures.</source>
        <translation>把实验的表格、图表、备注和失败原因保存为一个网页。</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>In the window</source>
        <translation>窗口中的名称</translation>
    </message>
    <message>
        <source>No project is called &quot;%1&quot;.</source>
        <translation>没有名为“%1”的项目。</translation>
    </message>
    <message>
        <source>&quot;trainscope runs&quot; lists each run&apos;s project.</source>
        <translation>“trainscope runs”会列出每个实验所属的项目。</translation>
    </message>
    <message>
        <source>List only the runs of this project.</source>
        <translation>只列出此项目的实验。</translation>
    </message>
    <message>
        <source>against %1</source>
        <translation>横轴 %1</translation>
    </message>
    <message>
        <source>log X</source>
        <translation>对数 X</translation>
    </message>
    <message>
        <source>&quot;%1&quot; names no series.</source>
        <translation>“%1”中没有任何指标。</translation>
    </message>
    <message>
        <source>Use at least one, such as loss.</source>
        <translation>请至少使用一个，例如 loss。</translation>
    </message>
    <message>
        <source>A formula covers %1 points at most.</source>
        <translation>公式最多计算 %1 个点。</translation>
    </message>
    <message>
        <source>Chart the series by themselves.</source>
        <translation>请直接绘制这些指标。</translation>
    </message>
    <message>
        <source>Its series have no step in common.</source>
        <translation>其中的指标没有共同的步。</translation>
    </message>
    <message>
        <source>Its brackets do not match, or hold nothing.</source>
        <translation>括号不匹配，或括号内为空。</translation>
    </message>
    <message>
        <source>It ends too early.</source>
        <translation>公式不完整。</translation>
    </message>
    <message>
        <source>A function has the wrong number of arguments.</source>
        <translation>函数的参数个数不对。</translation>
    </message>
    <message>
        <source>It has a function or a sign that is not known.</source>
        <translation>其中有未知的函数或符号。</translation>
    </message>
    <message>
        <source>A sign is missing or out of place.</source>
        <translation>缺少运算符，或运算符位置不对。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a formula. %2</source>
        <translation>“%1”不是有效的公式。%2</translation>
    </message>
    <message>
        <source>Use names, numbers, + - * / ^ and functions such as abs, exp, log, sqrt, min and max. Put a name with spaces in double quotes.</source>
        <translation>请使用名称、数字、+ - * / ^，以及 abs、exp、log、sqrt、min、max 等函数。含空格的名称请加双引号。</translation>
    </message>
    <message>
        <source>It is longer than %1 characters.</source>
        <translation>长度超过 %1 个字符。</translation>
    </message>
    <message>
        <source>Leave out the &quot;=&quot; and what stands before it.</source>
        <translation>请去掉“=”及其前面的内容。</translation>
    </message>
    <message>
        <source>A comma stands outside a function.</source>
        <translation>逗号不在函数之内。</translation>
    </message>
    <message>
        <source>the smoothing is not from 0 to 0.999</source>
        <translation>平滑权重不在 0 到 0.999 之间</translation>
    </message>
    <message>
        <source>a chart&apos;s range is not finite</source>
        <translation>图表的范围不是有限的数</translation>
    </message>
    <message>
        <source>a chart has more than %1 lines</source>
        <translation>图表的线超过 %1 条</translation>
    </message>
    <message>
        <source>The log gives no %1 for %2</source>
        <translation>%2 的日志中没有%1</translation>
    </message>
    <message>
        <source>Not in this log</source>
        <translation>此日志中没有</translation>
    </message>
    <message>
        <source>No positive values to show on a log scale</source>
        <translation>没有可在对数坐标上显示的正值</translation>
    </message>
    <message>
        <source>std</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>± %1, n=%2</source>
        <translation>± %1，n=%2</translation>
    </message>
    <message>
        <source>Mean and range</source>
        <translation>均值与范围</translation>
    </message>
    <message>
        <source>Mean ± standard deviation</source>
        <translation>均值 ± 标准差</translation>
    </message>
    <message>
        <source>So many charts do not fit in one picture.</source>
        <translation>图表太多，一张图片放不下。</translation>
    </message>
    <message>
        <source>Save them as a PDF, or choose fewer.</source>
        <translation>请保存为 PDF，或少选一些。</translation>
    </message>
    <message>
        <source>Best of %1: %2</source>
        <translation>%1 个实验中最佳：%2</translation>
    </message>
    <message>
        <source>not set in %1</source>
        <translation>%1 个未设置</translation>
    </message>
    <message>
        <source>Point at a chart for its values.</source>
        <translation>把指针移到图表上可查看数值。</translation>
    </message>
    <message>
        <source>Training curves are smoothed, by %1 unless a chart has its own weight.</source>
        <translation>训练曲线经过平滑，权重为 %1（图表另有设置的除外）。</translation>
    </message>
    <message>
        <source>A group shows its mean and range.</source>
        <translation>分组显示均值与范围。</translation>
    </message>
    <message>
        <source>A group shows its mean ± standard deviation.</source>
        <translation>分组显示均值 ± 标准差。</translation>
    </message>
    <message>
        <source>These are the first %1 of %2 charts.</source>
        <translation>共 %2 个图表，这里是前 %1 个。</translation>
    </message>
    <message>
        <source>The charts need JavaScript.</source>
        <translation>图表需要 JavaScript。</translation>
    </message>
    <message>
        <source>%1 runs · made by Trainscope on %2</source>
        <translation>%1 个实验 · 由 Trainscope 生成于 %2</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Settings that differ</source>
        <translation>不同的配置项</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>en</source>
        <comment>The language of this translation, as HTML names it</comment>
        <translation>zh-CN</translation>
    </message>
    <message>
        <source>(%1 – %2)</source>
        <translation>（%1 – %2）</translation>
    </message>
    <message>
        <source>highest</source>
        <translation>最高</translation>
    </message>
    <message>
        <source>lowest</source>
        <translation>最低</translation>
    </message>
    <message>
        <source>Runs that ended early, and count in the means: %1</source>
        <translation>提前结束但仍计入均值的实验：%1 个</translation>
    </message>
    <message>
        <source>Ended early</source>
        <translation>提前结束</translation>
    </message>
    <message>
        <source>TRAINSCOPE_SSH_CLIENT is &quot;%1&quot;.</source>
        <translation>TRAINSCOPE_SSH_CLIENT 的值是“%1”。</translation>
    </message>
    <message>
        <source>The SSH config has %1.</source>
        <translation>SSH 配置中设置了 %1。</translation>
    </message>
    <message>
        <source>A certificate authority vouches for the key of %1.</source>
        <translation>%1 的主机密钥由证书颁发机构签发。</translation>
    </message>
    <message>
        <source>Only OpenSSH can sign with the key %1.</source>
        <translation>只有 OpenSSH 能用密钥 %1 签名。</translation>
    </message>
    <message>
        <source>The pasted command starts it.</source>
        <translation>粘贴的命令会启动它。</translation>
    </message>
    <message>
        <source>Its ControlMaster is logged in already.</source>
        <translation>它的 ControlMaster 已经登录。</translation>
    </message>
    <message>
        <source>That is your choice for this host.</source>
        <translation>这是你为这台主机所做的选择。</translation>
    </message>
    <message>
        <source>The ControlMaster of a jump host is logged in already.</source>
        <translation>跳板机的 ControlMaster 已经登录。</translation>
    </message>
    <message>
        <source>There is no SSH agent.</source>
        <translation>没有 SSH agent。</translation>
    </message>
    <message>
        <source>The key %1 was accepted.</source>
        <translation>密钥 %1 已被接受。</translation>
    </message>
    <message>
        <source>The agent would not sign with %1.</source>
        <translation>agent 拒绝用 %1 签名。</translation>
    </message>
    <message>
        <source>Unlock the agent or allow the key&apos;s use, then connect again.</source>
        <translation>请解锁 agent 或允许使用该密钥，然后重新连接。</translation>
    </message>
    <message>
        <source>The key %1 was refused.</source>
        <translation>密钥 %1 被拒绝。</translation>
    </message>
    <message>
        <source>This %1 command does not log in to a machine.</source>
        <translation>这条 %1 命令不是登录机器的命令。</translation>
    </message>
    <message>
        <source>Paste &quot;gcloud compute ssh NAME&quot;, &quot;az ssh vm --name NAME&quot; or &quot;tsh ssh USER@HOST&quot;, with its options.</source>
        <translation>请粘贴“gcloud compute ssh NAME”、“az ssh vm --name NAME”或“tsh ssh USER@HOST”，连同它的选项。</translation>
    </message>
    <message>
        <source>Logged in to %1.</source>
        <translation>已登录 %1。</translation>
    </message>
    <message>
        <source>The server takes Kerberos.</source>
        <translation>服务器接受 Kerberos。</translation>
    </message>
    <message>
        <source>%1 showed a host key that is on record: %2</source>
        <translation>%1 出示的主机密钥已有记录：%2</translation>
    </message>
    <message>
        <source>%1 showed a host key that is not on record: %2</source>
        <translation>%1 出示的主机密钥没有记录：%2</translation>
    </message>
    <message>
        <source>The server accepts: %1.</source>
        <translation>服务器接受的方式：%1。</translation>
    </message>
    <message>
        <source>The server asked: %1</source>
        <translation>服务器询问：%1</translation>
    </message>
    <message>
        <source>The answer was accepted (%1).</source>
        <translation>回答已被接受（%1）。</translation>
    </message>
    <message>
        <source>The answer was refused (%1).</source>
        <translation>回答被拒绝（%1）。</translation>
    </message>
    <message>
        <source>Install the OpenSSH client, and let Trainscope connect with it.</source>
        <translation>请安装 OpenSSH 客户端，并让 Trainscope 用它连接。</translation>
    </message>
    <message>
        <source>%1 took one key, and wants a further key.</source>
        <translation>%1 接受了一个密钥，但还需要另一个密钥。</translation>
    </message>
    <message>
        <source>%1 allows no further session.</source>
        <translation>%1 不允许再建立会话。</translation>
    </message>
    <message>
        <source>Check the server&apos;s MaxSessions.</source>
        <translation>请检查服务器的 MaxSessions。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not installed on this computer.</source>
        <translation>本机没有安装“%1”。</translation>
    </message>
    <message>
        <source>Install it, and check that it is on the PATH.</source>
        <translation>请安装它，并确认它在 PATH 中。</translation>
    </message>
    <message>
        <source>The connection was closed.</source>
        <translation>连接已关闭。</translation>
    </message>
    <message>
        <source>If the machine has a new key, remove the old one with &quot;ssh-keygen -R&quot;, and connect again.</source>
        <translation>如果机器换了密钥，请用“ssh-keygen -R”删除旧密钥，然后重新连接。</translation>
    </message>
    <message>
        <source>Check that the same command works in a terminal.</source>
        <translation>请确认同一条命令在终端里能用。</translation>
    </message>
    <message>
        <source>%1 did not get in to %2. It said: &quot;%3&quot;.</source>
        <translation>%1 未能登录 %2。它的提示是：“%3”。</translation>
    </message>
    <message>
        <source>The sshpass command cannot be read.</source>
        <translation>无法识别这条 sshpass 命令。</translation>
    </message>
    <message>
        <source>Paste only its ssh part.</source>
        <translation>请只粘贴其中的 ssh 部分。</translation>
    </message>
    <message>
        <source>Connecting with the built-in client, libssh2.</source>
        <translation>使用内置客户端 libssh2 连接。</translation>
    </message>
    <message>
        <source>Connecting with your own %1.</source>
        <translation>使用你自己的 %1 连接。</translation>
    </message>
    <message>
        <source>Connecting to %1…</source>
        <translation>正在连接 %1…</translation>
    </message>
    <message>
        <source>&quot;ssh -G %1&quot; did not finish.</source>
        <translation>“ssh -G %1”没有结束。</translation>
    </message>
    <message>
        <source>Check the &quot;Match exec&quot; commands in the SSH config.</source>
        <translation>请检查 SSH 配置中的“Match exec”命令。</translation>
    </message>
    <message>
        <source>ssh does not take the settings for %1. It said: &quot;%2&quot;.</source>
        <translation>ssh 不接受 %1 的设置。它的提示是：“%2”。</translation>
    </message>
    <message>
        <source>Correct the SSH config or the pasted option.</source>
        <translation>请更正 SSH 配置或粘贴的选项。</translation>
    </message>
    <message>
        <source>%1 is an alias in the SSH config, which only ssh can read.</source>
        <translation>%1 是 SSH 配置中的别名，只有 ssh 能读取它。</translation>
    </message>
    <message>
        <source>Install the OpenSSH client, or type the host in full, as in: ssh -p 2222 user@host</source>
        <translation>请安装 OpenSSH 客户端，或者写出完整的主机，例如：ssh -p 2222 user@host</translation>
    </message>
    <message>
        <source>Running the ProxyCommand: %1</source>
        <translation>正在运行 ProxyCommand：%1</translation>
    </message>
    <message>
        <source>%1 was not connected, since that may run a command from this workspace file: %2</source>
        <translation>没有连接 %1，因为连接可能会运行此工作区文件带来的命令：%2</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a container&apos;s name</source>
        <translation>“%1”不是容器名</translation>
    </message>
    <message>
        <source>Docker&apos;s containers cannot be listed: %1</source>
        <translation>无法列出 Docker 容器：%1</translation>
    </message>
    <message>
        <source>Check that &quot;docker ps&quot; works on the host without sudo.</source>
        <translation>请确认在主机上不用 sudo 就能运行“docker ps”。</translation>
    </message>
    <message>
        <source>No Docker container runs on this host.</source>
        <translation>这台主机上没有正在运行的 Docker 容器。</translation>
    </message>
    <message>
        <source>Start it, and try again.</source>
        <translation>请先启动容器，然后重试。</translation>
    </message>
    <message>
        <source>Open a Container</source>
        <translation>打开容器</translation>
    </message>
    <message>
        <source>Container:</source>
        <translation>容器：</translation>
    </message>
    <message>
        <source>A folder: PATH, [USER@]HOST:PATH, ssh://USER@HOST:PORT/PATH, s3://BUCKET/KEY or obs://BUCKET/KEY.</source>
        <translation>文件夹：PATH、[USER@]HOST:PATH、ssh://USER@HOST:PORT/PATH、s3://BUCKET/KEY 或 obs://BUCKET/KEY。</translation>
    </message>
    <message>
        <source>A log or a run&apos;s folder: PATH, [USER@]HOST:PATH or ssh://USER@HOST:PORT/PATH. Or a job: process://PID, k8s://NAMESPACE/NAME, slurm://JOBID, tmux://PANE or cmd:COMMAND. In a cloud: s3://BUCKET/KEY, obs://BUCKET/KEY or modelarts://REGION/JOB.</source>
        <translation>日志或实验文件夹：PATH、[USER@]HOST:PATH 或 ssh://USER@HOST:PORT/PATH。或作业：process://PID、k8s://NAMESPACE/NAME、slurm://JOBID、tmux://PANE 或 cmd:COMMAND。云上：s3://BUCKET/KEY、obs://BUCKET/KEY 或 modelarts://REGION/JOB。</translation>
    </message>
    <message>
        <source>%1 is saved as %2, since it cannot have its own name here.</source>
        <translation>%1 在本机不能使用原名，已保存为 %2。</translation>
    </message>
    <message>
        <source>[USER@]HOST[:PORT], an SSH alias or modelarts://REGION. Without one, this computer.</source>
        <translation>[USER@]HOST[:PORT]、SSH 别名或 modelarts://REGION。省略时为本机。</translation>
    </message>
    <message>
        <source>%1 took the test.</source>
        <translation>%1 已接收测试消息。</translation>
    </message>
    <message>
        <source>Another &quot;trainscope watch&quot; has these sources.</source>
        <translation>另一个“trainscope watch”正在监视这些来源。</translation>
    </message>
    <message>
        <source>Stop that one first.</source>
        <translation>请先停止它。</translation>
    </message>
    <message>
        <source>Watching %1. Runs: %2; channels: %3.</source>
        <translation>正在监视 %1。实验：%2；通道：%3。</translation>
    </message>
    <message>
        <source>Name a source, or add runs in the window first.</source>
        <translation>请指定来源，或先在窗口中添加实验。</translation>
    </message>
    <message>
        <source>Another Trainscope has this workspace, and sends its alerts. This one takes over when that closes.</source>
        <translation>另一个 Trainscope 正在使用此工作区并发送提醒。它关闭后，本进程会接手。</translation>
    </message>
    <message>
        <source>--test needs --notify.</source>
        <translation>--test 需要 --notify。</translation>
    </message>
    <message>
        <source>Name sources or a workspace, not both.</source>
        <translation>来源和工作区只能指定其一。</translation>
    </message>
    <message>
        <source>Send alerts without a window, until every run has ended. With no source, look after the workspace.</source>
        <translation>不开窗口发送提醒，直到所有实验结束。不指定来源时，照看整个工作区。</translation>
    </message>
    <message>
        <source>Only send a test message.</source>
        <translation>只发送一条测试消息。</translation>
    </message>
    <message>
        <source>cost %1</source>
        <translation>费用 %1</translation>
    </message>
    <message>
        <source>%1 so far, about %2 at its end</source>
        <translation>已花费 %1，结束时约 %2</translation>
    </message>
    <message>
        <source>%1 so far</source>
        <translation>已花费 %1</translation>
    </message>
    <message>
        <source>Process %1 has ended already, so nothing was signalled.</source>
        <translation>进程 %1 已经结束，因此未发送信号。</translation>
    </message>
    <message>
        <source>The job may still be running.</source>
        <translation>作业可能仍在运行。</translation>
    </message>
    <message>
        <source>The job of process %1 has not ended, even after SIGTERM.</source>
        <translation>进程 %1 的作业在收到 SIGTERM 后仍未结束。</translation>
    </message>
    <message>
        <source>It may be saving. If it hangs, end it on the host with &quot;kill -KILL&quot;.</source>
        <translation>它可能正在保存。如果已卡住，请在主机上用“kill -KILL”结束它。</translation>
    </message>
    <message>
        <source>This command is run:</source>
        <translation>将运行此命令：</translation>
    </message>
    <message>
        <source>Files that are only in its pods are lost.</source>
        <translation>只存在于其 Pod 中的文件会丢失。</translation>
    </message>
    <message>
        <source>Process %1 and its workers get SIGINT, as from Ctrl+C. Those still running after %2 seconds get SIGTERM.</source>
        <translation>进程 %1 及其工作进程会收到 SIGINT，如同按下 Ctrl+C。%2 秒后仍在运行的会收到 SIGTERM。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; failed: &quot;%2&quot;.</source>
        <translation>“%1”失败：“%2”。</translation>
    </message>
    <message>
        <source>This host does not show which processes run on it.</source>
        <translation>此主机不显示其上运行的进程。</translation>
    </message>
    <message>
        <source>It can only be switched off by hand.</source>
        <translation>只能手动关机。</translation>
    </message>
    <message>
        <source>Check in your provider&apos;s console that billing has stopped.</source>
        <translation>请到服务商的控制台确认已停止计费。</translation>
    </message>
    <message>
        <source>It was started again after you armed the switch-off.</source>
        <translation>在你启用自动关机之后，它重启过。</translation>
    </message>
    <message>
        <source>The command succeeded.</source>
        <translation>命令执行成功。</translation>
    </message>
    <message>
        <source>The command failed with status %1: &quot;%2&quot;.</source>
        <translation>命令执行失败，退出码为 %1：“%2”。</translation>
    </message>
    <message>
        <source>The host is probably still on.</source>
        <translation>主机可能仍在运行。</translation>
    </message>
    <message>
        <source>%1 is a kind of storage that Trainscope cannot read.</source>
        <translation>Trainscope 无法读取 %1 这类存储。</translation>
    </message>
    <message>
        <source>If it speaks the S3 protocol, write it with s3://, and give its endpoint. Or name a folder on the host.</source>
        <translation>如果它支持 S3 协议，请写成 s3:// 并给出终端节点。也可以指定主机上的文件夹。</translation>
    </message>
    <message>
        <source>%1 did not answer with a list of objects.</source>
        <translation>%1 没有返回对象列表。</translation>
    </message>
    <message>
        <source>Check that the endpoint is the store&apos;s API, and not its console.</source>
        <translation>请确认终端节点是存储的 API，而不是控制台。</translation>
    </message>
    <message>
        <source>%1 keeps answering with the same page of objects.</source>
        <translation>%1 一直返回同一页对象。</translation>
    </message>
    <message>
        <source>Name a folder further down.</source>
        <translation>请指定更深一层的文件夹。</translation>
    </message>
    <message>
        <source>%1 does not accept the keys (%2).</source>
        <translation>%1 不接受这些密钥（%2）。</translation>
    </message>
    <message>
        <source>Check the access key and the secret key, and that they are for this service.</source>
        <translation>请检查访问密钥和私有密钥，并确认它们属于此服务。</translation>
    </message>
    <message>
        <source>The security token for %1 has expired, or is not valid.</source>
        <translation>%1 的安全令牌已过期或无效。</translation>
    </message>
    <message>
        <source>Get new temporary keys, and connect again.</source>
        <translation>请获取新的临时密钥，然后重新连接。</translation>
    </message>
    <message>
        <source>This computer&apos;s clock differs too much from that of %1.</source>
        <translation>本机时钟与 %1 相差太大。</translation>
    </message>
    <message>
        <source>Correct its time and time zone, and connect again.</source>
        <translation>请校正时间和时区，然后重新连接。</translation>
    </message>
    <message>
        <source>%1 is not in the region %2.</source>
        <translation>%1 不在区域 %2。</translation>
    </message>
    <message>
        <source>Check the region and the endpoint.</source>
        <translation>请检查区域和终端节点。</translation>
    </message>
    <message>
        <source>Its region is %1. Give that with the keys.</source>
        <translation>它所在的区域是 %1。请与密钥一起填写。</translation>
    </message>
    <message>
        <source>%1 wants the bucket in its host name.</source>
        <translation>%1 要求把桶名写在主机名中。</translation>
    </message>
    <message>
        <source>Write the address with obs://, and give the endpoint by its name.</source>
        <translation>请用 obs:// 写地址，并用域名给出终端节点。</translation>
    </message>
    <message>
        <source>%1 has no bucket %2.</source>
        <translation>%1 没有名为 %2 的桶。</translation>
    </message>
    <message>
        <source>Check its name and its region.</source>
        <translation>请检查桶名和区域。</translation>
    </message>
    <message>
        <source>%1 is archived.</source>
        <translation>%1 已归档。</translation>
    </message>
    <message>
        <source>Restore it in the provider&apos;s console, and try again.</source>
        <translation>请在服务商的控制台中恢复它，然后重试。</translation>
    </message>
    <message>
        <source>%1 is limiting the rate of requests.</source>
        <translation>%1 正在限制请求速率。</translation>
    </message>
    <message>
        <source>Wait a little, or watch fewer runs.</source>
        <translation>请稍候，或少查看一些实验。</translation>
    </message>
    <message>
        <source>These keys may not read or list %1.</source>
        <translation>这些密钥无权读取或列举 %1。</translation>
    </message>
    <message>
        <source>Ask for the rights to list the bucket and to get its objects.</source>
        <translation>请申请列举桶和获取对象的权限。</translation>
    </message>
    <message>
        <source>%1 answered: &quot;%2&quot;.</source>
        <translation>%1 的回复：“%2”。</translation>
    </message>
    <message>
        <source>Check the endpoint, or try later.</source>
        <translation>请检查终端节点，或稍后再试。</translation>
    </message>
    <message>
        <source>Trainscope does not write to object storage.</source>
        <translation>Trainscope 不向对象存储写入。</translation>
    </message>
    <message>
        <source>Upload with the storage&apos;s own tool.</source>
        <translation>请用该存储自己的工具上传。</translation>
    </message>
    <message>
        <source>it was replaced meanwhile</source>
        <translation>它在此期间被替换了</translation>
    </message>
    <message>
        <source>The store did not send the part of %1 that was asked for.</source>
        <translation>存储没有返回所请求的 %1 的片段。</translation>
    </message>
    <message>
        <source>Check that no proxy on the way drops ranges.</source>
        <translation>请确认途中没有代理丢弃 Range 请求头。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a region.</source>
        <translation>“%1”不是区域。</translation>
    </message>
    <message>
        <source>Write its id, such as cn-north-4 or us-east-1.</source>
        <translation>请填写区域 ID，例如 cn-north-4 或 us-east-1。</translation>
    </message>
    <message>
        <source>%1 does not say its region.</source>
        <translation>%1 没有说明所在区域。</translation>
    </message>
    <message>
        <source>Enter the region with the keys, or set OBS_ENDPOINT, as to obs.cn-north-4.myhuaweicloud.com.</source>
        <translation>请与密钥一起填写区域，或设置 OBS_ENDPOINT，例如 obs.cn-north-4.myhuaweicloud.com。</translation>
    </message>
    <message>
        <source>The endpoint is not a plain address.</source>
        <translation>终端节点不是一个单纯的地址。</translation>
    </message>
    <message>
        <source>Write only its host, such as https://s3.example.org:9000.</source>
        <translation>只需写主机部分，例如 https://s3.example.org:9000。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; names no bucket or region.</source>
        <translation>“%1”没有指明桶或区域。</translation>
    </message>
    <message>
        <source>Write s3://BUCKET/KEY, obs://BUCKET/KEY or modelarts://REGION/JOB, with the name in lower case.</source>
        <translation>请写成 s3://BUCKET/KEY、obs://BUCKET/KEY 或 modelarts://REGION/JOB，名称用小写。</translation>
    </message>
    <message>
        <source>This service runs no commands.</source>
        <translation>此服务不能运行命令。</translation>
    </message>
    <message>
        <source>Write k8s://NAMESPACE/NAME, slurm://JOBID, tmux://PANE, process://PID, modelarts://REGION/JOB or cmd:COMMAND.</source>
        <translation>请写成 k8s://NAMESPACE/NAME、slurm://JOBID、tmux://PANE、process://PID、modelarts://REGION/JOB 或 cmd:COMMAND。</translation>
    </message>
    <message>
        <source>It was stopped in ModelArts.</source>
        <translation>它在 ModelArts 中被终止。</translation>
    </message>
    <message>
        <source>ModelArts says that it is %1.</source>
        <translation>ModelArts 显示其状态为 %1。</translation>
    </message>
    <message>
        <source>Latest results: %1</source>
        <translation>最新结果：%1</translation>
    </message>
    <message>
        <source>Last complete checkpoint: %1</source>
        <translation>最近的完整检查点：%1</translation>
    </message>
    <message>
        <source>Noticed at %1</source>
        <translation>发现于 %1</translation>
    </message>
    <message>
        <source>%1 things happened</source>
        <translation>有 %1 条新动态</translation>
    </message>
    <message>
        <source>The address names an unknown service.</source>
        <translation>该地址指定了未知的服务。</translation>
    </message>
    <message>
        <source>That is not a whole address for %1.</source>
        <translation>这不是完整的 %1 地址。</translation>
    </message>
    <message>
        <source>It looks like this: %1</source>
        <translation>格式如下：%1</translation>
    </message>
    <message>
        <source>%1 refused the message (%2): &quot;%3&quot;.</source>
        <translation>%1 拒绝了消息（%2）：“%3”。</translation>
    </message>
    <message>
        <source>The address is wrong, or its bot was deleted. Add it again.</source>
        <translation>地址有误，或机器人已被删除。请重新添加。</translation>
    </message>
    <message>
        <source>Check the address and the secret, the bot&apos;s security settings, and this computer&apos;s clock.</source>
        <translation>请检查地址和密钥、机器人的安全设置，以及本机时钟。</translation>
    </message>
    <message>
        <source>It is tried again.</source>
        <translation>将会重试。</translation>
    </message>
    <message>
        <source>Name a file, a folder, host:path, ssh://user@host:port/path, k8s://NAMESPACE/NAME, slurm://JOBID, process://PID, cmd:COMMAND, s3://BUCKET/KEY, obs://BUCKET/KEY or modelarts://REGION/JOB.</source>
        <translation>请指定文件、文件夹、host:path、ssh://user@host:port/path、k8s://NAMESPACE/NAME、slurm://JOBID、process://PID、cmd:COMMAND、s3://BUCKET/KEY、obs://BUCKET/KEY 或 modelarts://REGION/JOB。</translation>
    </message>
    <message>
        <source>%1 is not a private key in OpenSSH, PEM or PuTTY form.</source>
        <translation>%1 不是 OpenSSH、PEM 或 PuTTY 格式的私钥。</translation>
    </message>
    <message>
        <source>Name the private key file, and check that it is whole.</source>
        <translation>请指定私钥文件，并确认它是完整的。</translation>
    </message>
    <message>
        <source>The PuTTY key %1 has a passphrase, so only Pageant can use it.</source>
        <translation>PuTTY 密钥 %1 设有口令，只能通过 Pageant 使用。</translation>
    </message>
    <message>
        <source>Open the file with Pageant, and connect again. Or load it in PuTTYgen, choose Conversions &gt; Export OpenSSH key, and name the new file with -i.</source>
        <translation>请用 Pageant 打开该文件，然后重新连接。或在 PuTTYgen 中载入它，选择 Conversions &gt; Export OpenSSH key，再用 -i 指定新文件。</translation>
    </message>
    <message>
        <source>The certificate of %1 expired on %2.</source>
        <translation>%1 的证书已于 %2 过期。</translation>
    </message>
    <message>
        <source>Have a new one issued, and connect again.</source>
        <translation>请重新签发证书，然后再连接。</translation>
    </message>
    <message>
        <source>The saved session &quot;%1&quot; goes through a proxy, which cannot be imported.</source>
        <translation>已保存的会话“%1”使用了代理，无法导入。</translation>
    </message>
    <message>
        <source>Paste an ssh command with -J or a ProxyCommand for it.</source>
        <translation>请为它粘贴带 -J 或 ProxyCommand 的 ssh 命令。</translation>
    </message>
    <message>
        <source>%1 holds no SSH session of WinSCP&apos;s.</source>
        <translation>%1 中没有 WinSCP 的 SSH 会话。</translation>
    </message>
    <message>
        <source>In WinSCP&apos;s Login dialog, choose Tools &gt; Export/Backup Configuration, and import that file.</source>
        <translation>请在 WinSCP 的登录对话框中选择“工具 &gt; 导出/备份配置”，然后导入该文件。</translation>
    </message>
    <message>
        <source>%1 offers no key exchange or cipher that the built-in client has.</source>
        <translation>%1 提供的密钥交换或加密算法，内置客户端都不支持。</translation>
    </message>
    <message>
        <source>The ProxyCommand did not reach %1. %2</source>
        <translation>ProxyCommand 未能连到 %1。%2</translation>
    </message>
    <message>
        <source>The address holds a password.</source>
        <translation>地址中含有密码。</translation>
    </message>
    <message>
        <source>Leave it out. You will be asked for it.</source>
        <translation>请去掉它，稍后会询问密码。</translation>
    </message>
    <message>
        <source>Name a file or a folder inside it.</source>
        <translation>请指定其中的文件或文件夹。</translation>
    </message>
    <message>
        <source>verified by MD5</source>
        <translation>已用 MD5 校验</translation>
    </message>
    <message>
        <source>the size and the version were checked, but not the content</source>
        <translation>已核对大小和版本，未校验内容</translation>
    </message>
    <message>
        <source>%1 renamed: %2</source>
        <translation>%1 个已改名：%2</translation>
    </message>
    <message>
        <source>only an OBS bucket can use the keys of a ModelArts account</source>
        <translation>只有 OBS 桶可以使用 ModelArts 账号的密钥</translation>
    </message>
    <message>
        <source>A ModelArts job keeps its checkpoints in OBS.</source>
        <translation>ModelArts 作业的检查点保存在 OBS 中。</translation>
    </message>
    <message>
        <source>Name its obs:// folder, or watch the job in the window, which finds that.</source>
        <translation>请指定它的 obs:// 文件夹，或在窗口中监视该作业，窗口会自动找到。</translation>
    </message>
    <message>
        <source>This command needs a host that is reached by SSH, and not an address in a cloud.</source>
        <translation>此命令需要通过 SSH 连接的主机，不能使用云端地址。</translation>
    </message>
    <message>
        <source>Write it as [USER@]HOST.</source>
        <translation>请写成 [USER@]HOST。</translation>
    </message>
    <message>
        <source>%1 names no job.</source>
        <translation>%1 没有指定作业。</translation>
    </message>
    <message>
        <source>&quot;trainscope jobs %1&quot; lists them.</source>
        <translation>“trainscope jobs %1”可列出作业。</translation>
    </message>
    <message>
        <source>Send to this webhook. It may be repeated, or given as TRAINSCOPE_NOTIFY. For a bot that signs, add #secret=SECRET; for a server of your own, #service=ntfy or the like.</source>
        <translation>发送到此 Webhook。可重复指定，也可通过 TRAINSCOPE_NOTIFY 提供。机器人需要签名时，加上 #secret=SECRET；自建服务器则加上 #service=ntfy 等。</translation>
    </message>
    <message>
        <source>Change keys…</source>
        <translation>更换密钥…</translation>
    </message>
    <message>
        <source>For a pattern, use &quot;trainscope compare&quot;.</source>
        <translation>要使用通配符，请用“trainscope compare”。</translation>
    </message>
</context>
<context>
    <name>trainscope::ArmingDialog</name>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Fetch and Switch Off</source>
        <translation>下载并关机</translation>
    </message>
    <message>
        <source>All of them</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Each run&apos;s best and latest, and those that I chose</source>
        <translation>每个实验的最佳和最新，以及我选定的</translation>
    </message>
    <message>
        <source>Time to cancel</source>
        <translation>可取消的时间</translation>
    </message>
    <message>
        <source> min</source>
        <translation> 分钟</translation>
    </message>
    <message>
        <source>Shutdown command</source>
        <translation>关机命令</translation>
    </message>
    <message>
        <source>Arm</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>When every job on %1 has ended, even by failing, Trainscope downloads the checkpoints and all that the runs wrote, and verifies them. It tells you, waits, and runs the command. Any doubt leaves the machine on.</source>
        <translation>%1 上的所有作业结束后（包括失败），Trainscope 会下载检查点和实验写出的全部文件并校验，然后通知你，等待片刻，再运行该命令。如有任何疑问，机器保持开机。</translation>
    </message>
    <message>
        <source>This happens once. This computer must stay awake, with this window or &quot;trainscope watch&quot; running.</source>
        <translation>只执行一次。本机必须保持唤醒，并开着此窗口或“trainscope watch”。</translation>
    </message>
    <message>
        <source>The notice will show only on this computer.</source>
        <translation>通知只会显示在本机。</translation>
    </message>
    <message>
        <source>Settings &gt; Phone and Chat Alerts sends it to your phone too.</source>
        <translation>在“设置 &gt; 手机和聊天提醒”中可以同时发到手机。</translation>
    </message>
</context>
<context>
    <name>trainscope::ArrangeMenu</name>
    <message>
        <source>&amp;Arrange Runs</source>
        <translation>排列实验(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Side by Side</source>
        <translation>并排(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Overlaid</source>
        <translation>叠加(&amp;O)</translation>
    </message>
    <message>
        <source>Group by %1</source>
        <translation>按 %1 分组</translation>
    </message>
    <message>
        <source>No differing setting to group by</source>
        <translation>没有可用于分组的差异配置</translation>
    </message>
    <message>
        <source>&amp;No Grouping by Settings</source>
        <translation>不按配置分组(&amp;N)</translation>
    </message>
    <message>
        <source>Band of Standard &amp;Deviation</source>
        <translation>色带为标准差(&amp;D)</translation>
    </message>
    <message>
        <source>Band of the Whole &amp;Range</source>
        <translation>色带为全部范围(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Average over Seeds</source>
        <translation>按随机种子取平均(&amp;A)</translation>
    </message>
</context>
<context>
    <name>trainscope::AutoSwitchOff</name>
    <message>
        <source>Not downloaded: %1</source>
        <translation>未下载：%1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>It is downloading what the runs wrote.</source>
        <translation>正在下载实验写出的文件。</translation>
    </message>
    <message>
        <source>It is checking that nothing would be lost.</source>
        <translation>正在确认不会丢失任何内容。</translation>
    </message>
    <message>
        <source>It is sending the notice.</source>
        <translation>正在发送通知。</translation>
    </message>
    <message>
        <source>It switches off in %1.</source>
        <translation>将在 %1 后关机。</translation>
    </message>
    <message>
        <source>It is comparing every download with the host once more.</source>
        <translation>正在再次把每个下载与主机比对。</translation>
    </message>
    <message>
        <source>It waits for the host to be connected.</source>
        <translation>正在等待主机连接。</translation>
    </message>
    <message>
        <source>It waits for %1 to end.</source>
        <translation>正在等待 %1 结束。</translation>
    </message>
    <message>
        <source>Its address or its shutdown command is not the one that you armed.</source>
        <translation>它的地址或关机命令与你启用时的不同。</translation>
    </message>
    <message>
        <source>Its files keep changing.</source>
        <translation>它的文件一直在变化。</translation>
    </message>
    <message>
        <source>%1 switches off in %2</source>
        <translation>%1 将在 %2 后关机</translation>
    </message>
    <message>
        <source>Its runs have ended, and their files are downloaded and verified. To keep it on, cancel in Trainscope&apos;s window.</source>
        <translation>其实验已结束，文件已下载并校验。如需保持开机，请在 Trainscope 窗口中取消。</translation>
    </message>
    <message>
        <source>The notice could not be delivered.</source>
        <translation>通知未能送达。</translation>
    </message>
</context>
<context>
    <name>trainscope::AwayBanner</name>
    <message>
        <source>%1 is about to be switched off.</source>
        <translation>%1 即将关机。</translation>
    </message>
    <message>
        <source>Keep it on</source>
        <translation>保持开机</translation>
    </message>
    <message>
        <source>An alert did not reach %1.</source>
        <translation>有提醒未能送达 %1。</translation>
    </message>
    <message>
        <source>Channels…</source>
        <translation>通道…</translation>
    </message>
</context>
<context>
    <name>trainscope::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭提示</translation>
    </message>
</context>
<context>
    <name>trainscope::BulkConnection</name>
    <message>
        <source>The connection was closed.</source>
        <translation>连接已关闭。</translation>
    </message>
</context>
<context>
    <name>trainscope::ChannelsDialog</name>
    <message>
        <source>Sending…</source>
        <translation>正在发送…</translation>
    </message>
    <message>
        <source>Nothing was sent yet</source>
        <translation>尚未发送过</translation>
    </message>
    <message>
        <source>Delivered at %1</source>
        <translation>已于 %1 送达</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Last message</source>
        <translation>最近一条消息</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Send a test</source>
        <translation>发送测试</translation>
    </message>
    <message>
        <source>Phone and Chat Alerts</source>
        <translation>手机和聊天提醒</translation>
    </message>
    <message>
        <source>Webhook address</source>
        <translation>Webhook 地址</translation>
    </message>
    <message>
        <source>Secret</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>Add a bot to a chat, and paste its address here. It is kept in the system&apos;s keychain. Alerts are sent while this window or &quot;trainscope watch&quot; runs.</source>
        <translation>在群聊中添加机器人，然后把它的地址粘贴到这里。地址保存在系统的钥匙串中。此窗口或“trainscope watch”运行期间才会发送提醒。</translation>
    </message>
    <message>
        <source>The signing secret, if the bot has one</source>
        <translation>加签密钥（如果机器人设置了）</translation>
    </message>
    <message>
        <source>An access token, if the server wants one</source>
        <translation>访问令牌（如果服务器需要）</translation>
    </message>
    <message>
        <source>This service has none</source>
        <translation>此服务不需要</translation>
    </message>
    <message>
        <source>It was added.</source>
        <translation>已添加。</translation>
    </message>
    <message>
        <source>The service took the test. Look for it on your phone.</source>
        <translation>服务已接收测试消息，请在手机上查看。</translation>
    </message>
</context>
<context>
    <name>trainscope::ChartCard</name>
    <message>
        <source>Pin to the top</source>
        <translation>置顶</translation>
    </message>
    <message>
        <source>Reset Zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消置顶</translation>
    </message>
    <message>
        <source>Pin to the Top</source>
        <translation>置顶</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>Copy Chart</source>
        <translation>复制图表</translation>
    </message>
    <message>
        <source>Rename Series…</source>
        <translation>重命名指标…</translation>
    </message>
    <message>
        <source>Rename Series</source>
        <translation>重命名指标</translation>
    </message>
    <message>
        <source>Name, or nothing for the one in the log:</source>
        <translation>名称（留空则使用日志中的名称）：</translation>
    </message>
    <message>
        <source>Hide Series</source>
        <translation>隐藏指标</translation>
    </message>
    <message>
        <source>Smoothing, scales and range</source>
        <translation>平滑、刻度和范围</translation>
    </message>
    <message>
        <source>Fill the window</source>
        <translation>铺满窗口</translation>
    </message>
    <message>
        <source>Smoothing, Scales and Range…</source>
        <translation>平滑、刻度和范围…</translation>
    </message>
    <message>
        <source>Fill the Window</source>
        <translation>铺满窗口</translation>
    </message>
    <message>
        <source>Move Earlier</source>
        <translation>前移</translation>
    </message>
    <message>
        <source>Move Later</source>
        <translation>后移</translation>
    </message>
    <message>
        <source>Save as a Figure…</source>
        <translation>另存为插图…</translation>
    </message>
    <message>
        <source>Edit Chart…</source>
        <translation>编辑图表…</translation>
    </message>
    <message>
        <source>Delete Chart</source>
        <translation>删除图表</translation>
    </message>
    <message>
        <source>New Chart from This…</source>
        <translation>以此新建图表…</translation>
    </message>
    <message>
        <source>fixed Y</source>
        <translation>Y 轴固定</translation>
    </message>
</context>
<context>
    <name>trainscope::ChartGrid</name>
    <message>
        <source>No chart matches &quot;%1&quot;.</source>
        <translation>没有与“%1”匹配的图表。</translation>
    </message>
    <message>
        <source>%1 more charts. Use the filter to find one.</source>
        <translation>还有 %1 张图表，可通过筛选查找。</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
</context>
<context>
    <name>trainscope::ChartStylePopup</name>
    <message>
        <source>auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>This chart&apos;s smoothing</source>
        <translation>此图表的平滑</translation>
    </message>
    <message>
        <source>Y</source>
        <translation>Y</translation>
    </message>
    <message>
        <source>X</source>
        <translation>X</translation>
    </message>
    <message>
        <source>Lowest Y</source>
        <translation>Y 下限</translation>
    </message>
    <message>
        <source>Highest Y</source>
        <translation>Y 上限</translation>
    </message>
    <message>
        <source>Same as the other charts</source>
        <translation>与其他图表一致</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>Log scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>Y range</source>
        <translation>Y 范围</translation>
    </message>
    <message>
        <source>Give numbers, the lower one first.</source>
        <translation>请输入数字，较小的在前。</translation>
    </message>
</context>
<context>
    <name>trainscope::ChartToolBar</name>
    <message>
        <source>Reset zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Log Y</source>
        <translation>对数 Y 轴</translation>
    </message>
    <message>
        <source>Ignore outliers</source>
        <translation>忽略离群值</translation>
    </message>
    <message>
        <source>Filter charts</source>
        <translation>筛选图表</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>X: %1 ▾</source>
        <translation>X 轴：%1 ▾</translation>
    </message>
    <message>
        <source>Weight %1</source>
        <translation>系数 %1</translation>
    </message>
</context>
<context>
    <name>trainscope::ChartsTab</name>
    <message>
        <source>Charts appear here as soon as the log has a metric.</source>
        <translation>日志中一出现指标，图表就会显示在这里。</translation>
    </message>
    <message>
        <source>Reading the log…</source>
        <translation>正在读取日志…</translation>
    </message>
    <message>
        <source>Charts draw the first %1 runs with their groups, so %2 ticked runs are left out. Untick some, or use the Compare tab.</source>
        <translation>图表只绘制前 %1 个实验及其所在分组，因此有 %2 个已勾选的实验未画出。请取消勾选一些，或使用“对比”页。</translation>
    </message>
    <message>
        <source>Only the %1 runs that were picked in Compare are drawn. Show all</source>
        <translation>只绘制了在“对比”中圈选的 %1 个实验。显示全部</translation>
    </message>
    <message>
        <source>None of the picked runs is ticked.</source>
        <translation>圈选的实验都没有勾选。</translation>
    </message>
</context>
<context>
    <name>trainscope::CheckpointSearch</name>
    <message>
        <source>%1 is cut short. The run may have died while saving.</source>
        <translation>%1 不完整。训练可能在保存途中退出了。</translation>
    </message>
    <message>
        <source>Its files have not been read yet.</source>
        <translation>尚未读取它的文件。</translation>
    </message>
    <message>
        <source>Nothing in the format of %1 shows whether it is whole.</source>
        <translation>无法从 %1 的格式判断它是否完整。</translation>
    </message>
</context>
<context>
    <name>trainscope::CheckpointTable</name>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Checkpoint</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Epoch</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Age</source>
        <translation>距今</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Being written</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>Incomplete</source>
        <translation>不完整</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>%1; its download waits</source>
        <translation>%1；写完后开始下载</translation>
    </message>
    <message>
        <source>Downloaded and verified</source>
        <translation>已下载并校验</translation>
    </message>
    <message>
        <source>Downloaded; only the size was checked</source>
        <translation>已下载，只核对了大小</translation>
    </message>
    <message>
        <source>The host has no tool for SHA-256.</source>
        <translation>主机上没有计算 SHA-256 的工具。</translation>
    </message>
    <message>
        <source>Changed since it was downloaded</source>
        <translation>下载之后发生了变化</translation>
    </message>
    <message>
        <source>The local copy was moved or changed</source>
        <translation>本地副本已被移动或修改</translation>
    </message>
    <message>
        <source>Complete</source>
        <translation>完整</translation>
    </message>
    <message>
        <source>%1
Files: %2</source>
        <translation>%1
文件：%2</translation>
    </message>
    <message>
        <source>best, latest</source>
        <translation>最佳、最新</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>latest</source>
        <translation>最新</translation>
    </message>
    <message>
        <source>Saved; cannot be checked</source>
        <translation>已保存；无法校验</translation>
    </message>
    <message>
        <source>Downloaded; size and version checked</source>
        <translation>已下载；已核对大小和版本</translation>
    </message>
    <message>
        <source>The store has no checksum for an object that was uploaded in parts, or is encrypted.</source>
        <translation>分段上传或加密的对象，存储不提供校验和。</translation>
    </message>
</context>
<context>
    <name>trainscope::CheckpointsTab</name>
    <message>
        <source>Forget added folders</source>
        <translation>清除添加的文件夹</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查找</translation>
    </message>
    <message>
        <source>Download automatically</source>
        <translation>自动下载</translation>
    </message>
    <message>
        <source>Download by hand</source>
        <translation>手动下载</translation>
    </message>
    <message>
        <source>Keep downloading the best</source>
        <translation>自动下载最佳的</translation>
    </message>
    <message>
        <source>Keep downloading the latest</source>
        <translation>自动下载最新的</translation>
    </message>
    <message>
        <source>Download every new one</source>
        <translation>自动下载每个新的</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>更改…</translation>
    </message>
    <message>
        <source>Where to Save This Run&apos;s Checkpoints</source>
        <translation>此实验检查点的保存位置</translation>
    </message>
    <message>
        <source>Looked in %1</source>
        <translation>已查找 %1</translation>
    </message>
    <message>
        <source>to %1</source>
        <translation>保存到 %1</translation>
    </message>
    <message>
        <source>Not all of these folders were searched.</source>
        <translation>这些文件夹未全部搜索完。</translation>
    </message>
    <message>
        <source>Add the one that holds the checkpoints.</source>
        <translation>请添加存放检查点的文件夹。</translation>
    </message>
    <message>
        <source>Name a folder…</source>
        <translation>指定文件夹…</translation>
    </message>
    <message>
        <source>No checkpoint has been found so far. If the run saves somewhere else, add that folder.</source>
        <translation>暂未找到检查点。如果实验保存在别处，请添加那个文件夹。</translation>
    </message>
    <message>
        <source>A pod&apos;s files can be read only while it runs.</source>
        <translation>Pod 的文件只能在它运行期间读取。</translation>
    </message>
    <message>
        <source>Looking for checkpoints…</source>
        <translation>正在查找检查点…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Download as one tar file</source>
        <translation>下载为一个 tar 文件</translation>
    </message>
    <message>
        <source>Download as it is now</source>
        <translation>按现状下载</translation>
    </message>
    <message>
        <source>Copy path</source>
        <translation>复制路径</translation>
    </message>
    <message>
        <source>Add a Folder</source>
        <translation>添加文件夹</translation>
    </message>
    <message>
        <source>These are on this computer. The others are listed once the host is connected.</source>
        <translation>这些已在本机。连接主机后会列出其余的。</translation>
    </message>
    <message>
        <source>No checkpoint of this run is on this computer. Those on the host are listed once it is connected.</source>
        <translation>本机上没有此实验的检查点。连接主机后会列出主机上的检查点。</translation>
    </message>
    <message>
        <source>This run saves to %1.</source>
        <translation>此实验保存到 %1。</translation>
    </message>
    <message>
        <source>With the bucket&apos;s keys, its checkpoints are listed here.</source>
        <translation>提供该桶的密钥后，其检查点会列在这里。</translation>
    </message>
    <message>
        <source>Enter keys…</source>
        <translation>输入密钥…</translation>
    </message>
    <message>
        <source>A folder on the run&apos;s host, or an s3:// or obs:// address, that holds its checkpoints:</source>
        <translation>存放其检查点的主机文件夹，或 s3://、obs:// 地址：</translation>
    </message>
</context>
<context>
    <name>trainscope::ColumnsMenu</name>
    <message>
        <source>Only Ticked Runs</source>
        <translation>仅勾选的实验</translation>
    </message>
    <message>
        <source>Only Settings That Differ</source>
        <translation>仅不同的配置项</translation>
    </message>
    <message>
        <source>Add a Series…</source>
        <translation>添加指标…</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>移除 %1</translation>
    </message>
    <message>
        <source>Show Hidden Columns</source>
        <translation>显示隐藏的列</translation>
    </message>
    <message>
        <source>Add a Series</source>
        <translation>添加指标</translation>
    </message>
    <message>
        <source>Its best and last values become columns.</source>
        <translation>它的最佳值和最后的值会成为表格的列。</translation>
    </message>
</context>
<context>
    <name>trainscope::CommandSource</name>
    <message>
        <source>The command is not running.</source>
        <translation>命令未在运行。</translation>
    </message>
    <message>
        <source>You stopped the command.</source>
        <translation>你已停止该命令。</translation>
    </message>
    <message>
        <source>The command has ended with it, and is not run again unless you say so.</source>
        <translation>命令也随之结束；未经你确认不会再次运行。</translation>
    </message>
    <message>
        <source>The command was not found: &quot;%1&quot;.</source>
        <translation>找不到命令：“%1”。</translation>
    </message>
    <message>
        <source>Install it, or give its whole path.</source>
        <translation>请先安装，或给出完整路径。</translation>
    </message>
</context>
<context>
    <name>trainscope::CompareTab</name>
    <message>
        <source>Filter by name, tag or lr=0.01</source>
        <translation>按名称、标签或 lr=0.01 筛选</translation>
    </message>
    <message>
        <source>Clear the baseline</source>
        <translation>清除基线</translation>
    </message>
    <message>
        <source>No run matches</source>
        <translation>没有匹配的实验</translation>
    </message>
    <message>
        <source>%1 runs</source>
        <translation>%1 个实验</translation>
    </message>
    <message>
        <source>Add another run, a parent folder or a glob such as runs/*/train.log.</source>
        <translation>请再添加一个实验、上级文件夹或通配符，例如 runs/*/train.log。</translation>
    </message>
    <message>
        <source>Change the filter to see more.</source>
        <translation>更改筛选条件可查看更多。</translation>
    </message>
    <message>
        <source>None has a loss or an accuracy yet.</source>
        <translation>都还没有损失或准确率。</translation>
    </message>
    <message>
        <source>%1, %2: %3</source>
        <translation>%1，%2：%3</translation>
    </message>
    <message>
        <source>Best of %1: %2</source>
        <translation>%1 个实验中最佳：%2</translation>
    </message>
    <message>
        <source>%1, with %2</source>
        <translation>%1，配置为 %2</translation>
    </message>
    <message>
        <source>By group</source>
        <translation>按分组</translation>
    </message>
    <message>
        <source>Plots</source>
        <translation>分布图</translation>
    </message>
    <message>
        <source>A row for each group: mean ± standard deviation</source>
        <translation>每个分组一行：均值 ± 标准差</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>%1 of %2 picked · Clear</source>
        <translation>已圈选 %1 个，共 %2 个 · 清除</translation>
    </message>
    <message>
        <source>Use as baseline</source>
        <translation>用作基线</translation>
    </message>
    <message>
        <source>Show differences from %1</source>
        <translation>显示与 %1 的差异</translation>
    </message>
    <message>
        <source>%1, n=%2</source>
        <translation>%1，n=%2</translation>
    </message>
</context>
<context>
    <name>trainscope::ComparisonModel</name>
    <message>
        <source>baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>@%1</source>
        <translation>@%1</translation>
    </message>
    <message>
        <source>%1
From: %2</source>
        <translation>%1
来自：%2</translation>
    </message>
    <message>
        <source>%1 at step %2</source>
        <translation>%1（第 %2 步）</translation>
    </message>
    <message>
        <source>At the last step that all these runs have reached</source>
        <translation>在这些实验都已到达的最后一步</translation>
    </message>
    <message>
        <source>n=%1</source>
        <translation>n=%1</translation>
    </message>
</context>
<context>
    <name>trainscope::ComparisonView</name>
    <message>
        <source>Runs compared</source>
        <translation>实验对比</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Settings compared</source>
        <translation>配置对比</translation>
    </message>
</context>
<context>
    <name>trainscope::ConfigTab</name>
    <message>
        <source>The log prints no configuration or command line, and no config file lies beside it.</source>
        <translation>日志没有打印配置或命令行，旁边也没有配置文件。</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>配置项</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来自</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Filter settings</source>
        <translation>筛选配置</translation>
    </message>
    <message>
        <source>Edit tags and notes…</source>
        <translation>编辑标签和备注…</translation>
    </message>
    <message>
        <source>Tags: %1</source>
        <translation>标签：%1</translation>
    </message>
    <message>
        <source>Group: %1</source>
        <translation>分组：%1</translation>
    </message>
    <message>
        <source>No tags or notes.</source>
        <translation>没有标签或备注。</translation>
    </message>
</context>
<context>
    <name>trainscope::ConnectionDialog</name>
    <message>
        <source>Why can&apos;t I connect?</source>
        <translation>为什么连不上？</translation>
    </message>
    <message>
        <source>Connection Details</source>
        <translation>连接详情</translation>
    </message>
    <message>
        <source>Steps of the login</source>
        <translation>登录的各个步骤</translation>
    </message>
    <message>
        <source>No login has been tried yet.</source>
        <translation>还没有尝试过登录。</translation>
    </message>
    <message>
        <source>Connect with</source>
        <translation>连接方式</translation>
    </message>
    <message>
        <source>Whichever suits the host</source>
        <translation>根据主机自动选择</translation>
    </message>
    <message>
        <source>The built-in client</source>
        <translation>内置客户端</translation>
    </message>
    <message>
        <source>My own ssh</source>
        <translation>我自己的 ssh</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Connect again</source>
        <translation>重新连接</translation>
    </message>
    <message>
        <source>Connecting to %1…</source>
        <translation>正在连接 %1…</translation>
    </message>
    <message>
        <source>Open %1</source>
        <translation>打开 %1</translation>
    </message>
</context>
<context>
    <name>trainscope::CopyProof</name>
    <message>
        <source>%1 is not the same as the host&apos;s file.</source>
        <translation>%1 与主机上的文件不一致。</translation>
    </message>
    <message>
        <source>The host has no tool for SHA-256, so the downloads cannot be verified.</source>
        <translation>主机上没有计算 SHA-256 的工具，无法校验下载。</translation>
    </message>
</context>
<context>
    <name>trainscope::CorrectionMenu</name>
    <message>
        <source>&quot;%1&quot; of Evaluation Is</source>
        <translation>评估的“%1”是</translation>
    </message>
    <message>
        <source>&quot;%1&quot; Is</source>
        <translation>“%1”是</translation>
    </message>
    <message>
        <source>Not a Metric</source>
        <translation>非指标</translation>
    </message>
    <message>
        <source>The Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Of Training</source>
        <translation>训练阶段的</translation>
    </message>
    <message>
        <source>Of Evaluation</source>
        <translation>评估阶段的</translation>
    </message>
    <message>
        <source>A Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>An Accuracy or Score</source>
        <translation>准确率或得分</translation>
    </message>
    <message>
        <source>A Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>A Learning Rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>The Time of One Step</source>
        <translation>单步耗时</translation>
    </message>
    <message>
        <source>Memory Use</source>
        <translation>内存用量</translation>
    </message>
    <message>
        <source>A Gradient Norm</source>
        <translation>梯度范数</translation>
    </message>
    <message>
        <source>Some Other Metric</source>
        <translation>其他指标</translation>
    </message>
</context>
<context>
    <name>trainscope::CustomChartDialog</name>
    <message>
        <source>New Chart</source>
        <translation>新建图表</translation>
    </message>
    <message>
        <source>Edit Chart</source>
        <translation>编辑图表</translation>
    </message>
    <message>
        <source>Series or formulas</source>
        <translation>指标或公式</translation>
    </message>
    <message>
        <source>Against</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>The same X as the other charts</source>
        <translation>与其他图表相同的横轴</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Series</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Find a series</source>
        <translation>查找指标</translation>
    </message>
    <message>
        <source>Series or formulas, one to a line</source>
        <translation>指标或公式，每行一个</translation>
    </message>
    <message>
        <source>A formula may use + - * / ^, abs, exp, log, sqrt, min, max, step, epoch and a run&apos;s settings.</source>
        <translation>公式中可以使用 + - * / ^、abs、exp、log、sqrt、min、max、step、epoch 以及实验的配置项。</translation>
    </message>
    <message>
        <source>Click a series to insert it</source>
        <translation>点击指标即可插入</translation>
    </message>
    <message>
        <source>Name a series, or type a formula.</source>
        <translation>请指定一个指标，或输入公式。</translation>
    </message>
    <message>
        <source>A chart holds %1 lines at most. Make another for the rest.</source>
        <translation>一个图表最多有 %1 条线。其余的请另建一个图表。</translation>
    </message>
</context>
<context>
    <name>trainscope::DatabaseCopy</name>
    <message>
        <source>%1 is written to without a pause, so no whole copy could be made.</source>
        <translation>%1 正被不间断地写入，无法得到完整的副本。</translation>
    </message>
    <message>
        <source>It is read at the next pause. Logging less often, or in batches, leaves one.</source>
        <translation>将在下次写入间歇时读取。降低记录频率或批量记录可以留出间歇。</translation>
    </message>
</context>
<context>
    <name>trainscope::DemoHost</name>
    <message>
        <source>Demo (generated data)</source>
        <translation>演示（生成的数据）</translation>
    </message>
</context>
<context>
    <name>trainscope::DeviceList</name>
    <message>
        <source>free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>in use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>%1 free</source>
        <translation>剩余 %1</translation>
    </message>
    <message>
        <source>memory unknown</source>
        <translation>显存未知</translation>
    </message>
    <message>
        <source>MIG slice %1: %2 of %3</source>
        <translation>MIG 实例 %1：%2 / %3</translation>
    </message>
    <message>
        <source>%1 MIG slices</source>
        <translation>%1 个 MIG 实例</translation>
    </message>
    <message>
        <source>Device cards</source>
        <translation>设备卡片</translation>
    </message>
    <message>
        <source>faulty</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>%1 of its memory</source>
        <translation>已用显存 %1</translation>
    </message>
</context>
<context>
    <name>trainscope::DeviceMonitor</name>
    <message>
        <source>No longer listed</source>
        <translation>已不在设备列表中</translation>
    </message>
</context>
<context>
    <name>trainscope::DevicePanel</name>
    <message>
        <source>CPU %1 of %2 cores</source>
        <translation>CPU %1（%2 核）</translation>
    </message>
    <message>
        <source>RAM %1</source>
        <translation>内存 %1</translation>
    </message>
    <message>
        <source>%1 free on the run&apos;s disk</source>
        <translation>实验磁盘剩余 %1</translation>
    </message>
    <message>
        <source>Readings are switched off.</source>
        <translation>已关闭设备读取。</translation>
    </message>
    <message>
        <source>The job is not running.</source>
        <translation>作业未在运行。</translation>
    </message>
    <message>
        <source>The host is not connected.</source>
        <translation>主机未连接。</translation>
    </message>
    <message>
        <source>Looking for devices…</source>
        <translation>正在查找设备…</translation>
    </message>
    <message>
        <source>%1 failed: %2</source>
        <translation>%1 执行失败：%2</translation>
    </message>
    <message>
        <source>No GPU or NPU was found on this host.</source>
        <translation>此主机上未找到 GPU 或 NPU。</translation>
    </message>
    <message>
        <source>Last reading %1 ago.</source>
        <translation>上次读取在 %1前。</translation>
    </message>
    <message>
        <source>Show evidence</source>
        <translation>显示依据</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Hide evidence</source>
        <translation>隐藏依据</translation>
    </message>
    <message>
        <source>simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>No devices can be read from here.</source>
        <translation>此处无法读取设备。</translation>
    </message>
</context>
<context>
    <name>trainscope::DevicesTab</name>
    <message>
        <source>All hosts</source>
        <translation>所有主机</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Used by</source>
        <translation>使用者</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Used</source>
        <translation>已用</translation>
    </message>
    <message>
        <source>Peak, 24 h</source>
        <translation>24 小时峰值</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>PID</source>
        <translation>PID</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>显存</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Memory, GiB</source>
        <translation>显存（GiB）</translation>
    </message>
    <message>
        <source>Utilisation</source>
        <translation>利用率</translation>
    </message>
    <message>
        <source>Simulated devices.</source>
        <translation>这些是模拟的设备。</translation>
    </message>
    <message>
        <source>unknown; old reading</source>
        <translation>未知，读数已过时</translation>
    </message>
    <message>
        <source>MIG slice %1</source>
        <translation>MIG 实例 %1</translation>
    </message>
    <message>
        <source>%1 (not visible from this account)</source>
        <translation>%1（此账号不可见）</translation>
    </message>
</context>
<context>
    <name>trainscope::ExportMenu</name>
    <message>
        <source>&amp;Export</source>
        <translation>导出(&amp;E)</translation>
    </message>
    <message>
        <source>C&amp;opy Charts</source>
        <translation>复制图表(&amp;O)</translation>
    </message>
    <message>
        <source>Save All &amp;Points…</source>
        <translation>保存全部数据点(&amp;P)…</translation>
    </message>
    <message>
        <source>Save Comparison &amp;Table…</source>
        <translation>保存对比表(&amp;T)…</translation>
    </message>
    <message>
        <source>There is no chart to copy.</source>
        <translation>没有可复制的图表。</translation>
    </message>
    <message>
        <source>Copied.</source>
        <translation>已复制。</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>Save All Points</source>
        <translation>保存全部数据点</translation>
    </message>
    <message>
        <source>points</source>
        <translation>数据点</translation>
    </message>
    <message>
        <source>Saving %1…</source>
        <translation>正在保存 %1…</translation>
    </message>
    <message>
        <source>Save Comparison Table</source>
        <translation>保存对比表</translation>
    </message>
    <message>
        <source>comparison</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>JSON (*.json)</source>
        <translation>JSON (*.json)</translation>
    </message>
    <message>
        <source>Save &amp;Report…</source>
        <translation>保存报告(&amp;R)…</translation>
    </message>
    <message>
        <source>Save &amp;Figure…</source>
        <translation>保存插图(&amp;F)…</translation>
    </message>
    <message>
        <source>Copy Table as &amp;Markdown</source>
        <translation>复制表格为 Markdown(&amp;M)</translation>
    </message>
    <message>
        <source>Copy Table as &amp;LaTeX</source>
        <translation>复制表格为 LaTeX(&amp;L)</translation>
    </message>
    <message>
        <source>There is no chart to save.</source>
        <translation>没有可保存的图表。</translation>
    </message>
    <message>
        <source>Save Report</source>
        <translation>保存报告</translation>
    </message>
    <message>
        <source>report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Web page (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
</context>
<context>
    <name>trainscope::FigureDialog</name>
    <message>
        <source>Width</source>
        <translation>宽度</translation>
    </message>
    <message>
        <source> mm</source>
        <translation> 毫米</translation>
    </message>
    <message>
        <source>Height of a chart</source>
        <translation>每个图表的高度</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Dark background</source>
        <translation>深色背景</translation>
    </message>
    <message>
        <source>Save a Figure</source>
        <translation>保存插图</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Double-click a label to change it.</source>
        <translation>双击文字即可修改。</translation>
    </message>
    <message>
        <source>Charts in the figure</source>
        <translation>插图中的图表</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>X label</source>
        <translation>X 轴标签</translation>
    </message>
    <message>
        <source>Y label</source>
        <translation>Y 轴标签</translation>
    </message>
    <message>
        <source>Font</source>
        <translation>字体</translation>
    </message>
    <message>
        <source>Font size</source>
        <translation>字号</translation>
    </message>
    <message>
        <source> pt</source>
        <translation> 磅</translation>
    </message>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Above</source>
        <translation>上方</translation>
    </message>
    <message>
        <source>Below</source>
        <translation>下方</translation>
    </message>
    <message>
        <source>Tick a chart.</source>
        <translation>请勾选一个图表。</translation>
    </message>
    <message>
        <source>%1 × %2 mm</source>
        <translation>%1 × %2 毫米</translation>
    </message>
    <message>
        <source>The preview has the first %1 of %2 charts.</source>
        <translation>共 %2 个图表，预览只显示前 %1 个。</translation>
    </message>
    <message>
        <source>Copied.</source>
        <translation>已复制。</translation>
    </message>
    <message>
        <source>PDF document (*.pdf)</source>
        <translation>PDF 文档 (*.pdf)</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG 矢量图 (*.svg)</translation>
    </message>
    <message>
        <source>PNG image (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>figure</source>
        <translation>插图</translation>
    </message>
</context>
<context>
    <name>trainscope::FileBrowser</name>
    <message>
        <source>Download…</source>
        <translation>下载…</translation>
    </message>
    <message>
        <source>Watch each run in it</source>
        <translation>查看其中的每个实验</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>Parent folder</source>
        <translation>上级文件夹</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>刷新</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>&amp;Download…</source>
        <translation>下载(&amp;D)…</translation>
    </message>
    <message>
        <source>Download as One &amp;Tar File…</source>
        <translation>下载为一个 tar 文件(&amp;T)…</translation>
    </message>
    <message>
        <source>Upload &amp;Files…</source>
        <translation>上传文件(&amp;F)…</translation>
    </message>
    <message>
        <source>Upload Files</source>
        <translation>上传文件</translation>
    </message>
    <message>
        <source>Upload a F&amp;older…</source>
        <translation>上传文件夹(&amp;O)…</translation>
    </message>
    <message>
        <source>Upload a Folder</source>
        <translation>上传文件夹</translation>
    </message>
    <message>
        <source>Upload</source>
        <translation>上传</translation>
    </message>
    <message>
        <source>Upload to %1?</source>
        <translation>上传到 %1？</translation>
    </message>
    <message>
        <source>Only %1 entries are listed.</source>
        <translation>只列出了 %1 项。</translation>
    </message>
    <message>
        <source>Type the path of one that is missing.</source>
        <translation>未列出的项请直接输入路径。</translation>
    </message>
    <message>
        <source>Wait for it</source>
        <translation>等待它出现</translation>
    </message>
    <message>
        <source>Watch this folder</source>
        <translation>查看此文件夹</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Watch %1 runs</source>
        <translation>查看 %1 个实验</translation>
    </message>
    <message>
        <source>Waiting for the connection…</source>
        <translation>正在等待连接…</translation>
    </message>
    <message>
        <source>Reading the folder…</source>
        <translation>正在读取文件夹…</translation>
    </message>
    <message>
        <source>This folder is empty.</source>
        <translation>此文件夹为空。</translation>
    </message>
    <message>
        <source>Open a log or a run&apos;s folder, or type a glob such as runs/*/train.log.</source>
        <translation>打开日志或实验文件夹，或输入通配符，例如 runs/*/train.log。</translation>
    </message>
</context>
<context>
    <name>trainscope::FolderModel</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Modified</source>
        <translation>修改时间</translation>
    </message>
</context>
<context>
    <name>trainscope::FreeDevicesBar</name>
    <message>
        <source>Find free devices</source>
        <translation>查找空闲设备</translation>
    </message>
    <message>
        <source>How many devices</source>
        <translation>设备数量</translation>
    </message>
    <message>
        <source>Tell me when one is free</source>
        <translation>有空闲时通知我</translation>
    </message>
    <message>
        <source>How often to read</source>
        <translation>读取频率</translation>
    </message>
    <message>
        <source>Every %1 s</source>
        <translation>每 %1 秒</translation>
    </message>
    <message>
        <source>Readings off</source>
        <translation>不读取</translation>
    </message>
    <message>
        <source>No connected host has that many free.</source>
        <translation>已连接的主机都没有这么多空闲设备。</translation>
    </message>
    <message>
        <source>Copied for %1: %2</source>
        <translation>已为 %1 复制：%2</translation>
    </message>
</context>
<context>
    <name>trainscope::GoalDialog</name>
    <message>
        <source>Judge By</source>
        <translation>评判指标</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Choose automatically</source>
        <translation>自动选择</translation>
    </message>
    <message>
        <source>%1 · eval</source>
        <translation>%1 · 评估</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>higher is better</source>
        <translation>越高越好</translation>
    </message>
    <message>
        <source>lower is better</source>
        <translation>越低越好</translation>
    </message>
    <message>
        <source>It fills the second tile and chart, rates the checkpoints, and ranks the runs. It holds for all the runs of %1, and for later ones.</source>
        <translation>它会显示在第二个卡片和图表中，并用于评价检查点和给实验排名。对 %1 现有和以后的所有实验都有效。</translation>
    </message>
</context>
<context>
    <name>trainscope::HelpMenu</name>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Copy &amp;Diagnostics</source>
        <translation>复制诊断信息(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;About Trainscope</source>
        <translation>关于 Trainscope(&amp;A)</translation>
    </message>
    <message>
        <source>The diagnostics were copied. They name your hosts and paths, so read them before you send them.</source>
        <translation>诊断信息已复制。其中含有你的主机名和路径，发送前请先查看。</translation>
    </message>
    <message>
        <source>Trainscope %1

A live dashboard for training runs on remote machines.
Free software under the GNU GPL, version 3 or later.</source>
        <translation>Trainscope %1

远程训练的实时看板。
本程序是自由软件，遵循 GNU GPL 第 3 版或更新版本。</translation>
    </message>
    <message>
        <source>About Trainscope</source>
        <translation>关于 Trainscope</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Shortcuts</source>
        <translation>快捷键(&amp;S)</translation>
    </message>
</context>
<context>
    <name>trainscope::Host</name>
    <message>
        <source>This host runs no commands.</source>
        <translation>此主机不能执行命令。</translation>
    </message>
    <message>
        <source>Choose another.</source>
        <translation>请换一台主机。</translation>
    </message>
    <message>
        <source>Files are copied only from and to remote hosts.</source>
        <translation>只能与远程主机互传文件。</translation>
    </message>
    <message>
        <source>Choose one.</source>
        <translation>请选择一台远程主机。</translation>
    </message>
    <message>
        <source>%1 does not exist.</source>
        <translation>%1 不存在。</translation>
    </message>
    <message>
        <source>Check the path.</source>
        <translation>请检查路径。</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>Check the path, and that this account may read it.</source>
        <translation>请检查路径，并确认此账号有读取权限。</translation>
    </message>
    <message>
        <source>The host is not connected.</source>
        <translation>主机未连接。</translation>
    </message>
    <message>
        <source>Connect to it first.</source>
        <translation>请先连接该主机。</translation>
    </message>
    <message>
        <source>The host would not run a shell.</source>
        <translation>主机不允许运行 shell。</translation>
    </message>
    <message>
        <source>The host would not run a shell. It said: &quot;%1&quot;.</source>
        <translation>主机拒绝启动 shell，它返回：“%1”。</translation>
    </message>
    <message>
        <source>Check that &quot;ssh HOST sh&quot; works. If the provider offers a proxy and a direct address, use the direct one.</source>
        <translation>请确认“ssh HOST sh”可以正常执行。如果服务商同时提供代理地址和直连地址，请使用直连地址。</translation>
    </message>
</context>
<context>
    <name>trainscope::HostAlerts</name>
    <message>
        <source>It has not answered for %1. These runs had not ended: %2.</source>
        <translation>它已有 %1 没有响应。这些实验尚未结束：%2。</translation>
    </message>
    <message>
        <source>%1 is offline</source>
        <translation>%1 已离线</translation>
    </message>
    <message>
        <source>%1 is idle</source>
        <translation>%1 处于空闲</translation>
    </message>
    <message>
        <source>Its devices have done nothing for %1, at %2 an hour.</source>
        <translation>它的设备已空闲 %1，每小时 %2。</translation>
    </message>
</context>
<context>
    <name>trainscope::HostPage</name>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 项</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Switch off</source>
        <translation>关机</translation>
    </message>
    <message>
        <source>Download to a Folder</source>
        <translation>下载到文件夹</translation>
    </message>
    <message>
        <source>through your %1</source>
        <translation>通过你的 %1</translation>
    </message>
    <message>
        <source>built-in SSH</source>
        <translation>内置 SSH</translation>
    </message>
    <message>
        <source>Enter keys…</source>
        <translation>输入密钥…</translation>
    </message>
</context>
<context>
    <name>trainscope::HttpClient</name>
    <message>
        <source>Check this computer&apos;s network and proxy.</source>
        <translation>请检查本机的网络和代理。</translation>
    </message>
    <message>
        <source>The service&apos;s host was not found.</source>
        <translation>找不到该服务的主机。</translation>
    </message>
    <message>
        <source>The service&apos;s host refused the connection.</source>
        <translation>该服务的主机拒绝了连接。</translation>
    </message>
    <message>
        <source>No secure connection to the service could be made.</source>
        <translation>无法与该服务建立安全连接。</translation>
    </message>
    <message>
        <source>The service did not answer.</source>
        <translation>该服务没有响应。</translation>
    </message>
    <message>
        <source>Check its certificate, and this computer&apos;s clock. The address of a server without TLS starts with http://.</source>
        <translation>请检查它的证书和本机时钟。未启用 TLS 的服务器，地址应以 http:// 开头。</translation>
    </message>
</context>
<context>
    <name>trainscope::JobSearch</name>
    <message>
        <source>container %1</source>
        <translation>容器 %1</translation>
    </message>
</context>
<context>
    <name>trainscope::JobsTab</name>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Written %1 ago</source>
        <translation>%1前写入</translation>
    </message>
    <message>
        <source>Slurm job</source>
        <translation>Slurm 作业</translation>
    </message>
    <message>
        <source>Slurm array of %1</source>
        <translation>Slurm 作业数组（%1 个）</translation>
    </message>
    <message>
        <source>Pod</source>
        <translation>Pod</translation>
    </message>
    <message>
        <source>%1 pods</source>
        <translation>%1 个 Pod</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>%1 logs</source>
        <translation>%1 份日志</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>%1 processes</source>
        <translation>%1 个进程</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>作业</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Runs on</source>
        <translation>运行位置</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Other output…</source>
        <translation>其他输出…</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Watch a command…</source>
        <translation>查看命令输出…</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查找</translation>
    </message>
    <message>
        <source>Context</source>
        <translation>上下文</translation>
    </message>
    <message>
        <source>Namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>the context&apos;s own</source>
        <translation>上下文的默认值</translation>
    </message>
    <message>
        <source>Kubernetes context</source>
        <translation>Kubernetes 上下文</translation>
    </message>
    <message>
        <source>namespace</source>
        <translation>命名空间</translation>
    </message>
    <message>
        <source>Waiting for the connection…</source>
        <translation>正在等待连接…</translation>
    </message>
    <message>
        <source>Looking for jobs…</source>
        <translation>正在查找作业…</translation>
    </message>
    <message>
        <source>No training job or recent log of yours was found. One appears here soon after it starts.</source>
        <translation>没有找到你的训练作业或近期日志。作业启动后很快就会出现在这里。</translation>
    </message>
    <message>
        <source>In %1</source>
        <translation>位于 %1</translation>
    </message>
    <message>
        <source>Container %1</source>
        <translation>容器 %1</translation>
    </message>
    <message>
        <source>Watch a Command</source>
        <translation>查看命令输出</translation>
    </message>
    <message>
        <source>A command to run once on %1, such as &quot;docker logs -f NAME&quot;. It ends when the window closes.</source>
        <translation>要在 %1 上执行一次的命令，例如“docker logs -f NAME”。窗口关闭时它会随之结束。</translation>
    </message>
    <message>
        <source>What it prints cannot be read, so Watch shows the metrics files that it writes.</source>
        <translation>无法读取它打印的内容，“查看”将显示它写出的指标文件。</translation>
    </message>
    <message>
        <source>One worker</source>
        <translation>1 个节点</translation>
    </message>
    <message>
        <source>%1 workers</source>
        <translation>%1 个节点</translation>
    </message>
</context>
<context>
    <name>trainscope::KeysDialog</name>
    <message>
        <source>Service</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>ModelArts or Object Storage</source>
        <translation>ModelArts 或对象存储</translation>
    </message>
    <message>
        <source>S3, MinIO and the like</source>
        <translation>S3、MinIO 等</translation>
    </message>
    <message>
        <source>Huawei OBS</source>
        <translation>华为云 OBS</translation>
    </message>
    <message>
        <source>ModelArts training jobs</source>
        <translation>ModelArts 训练作业</translation>
    </message>
    <message>
        <source>Bucket</source>
        <translation>桶</translation>
    </message>
    <message>
        <source>Region</source>
        <translation>区域</translation>
    </message>
    <message>
        <source>Access key (AK)</source>
        <translation>访问密钥（AK）</translation>
    </message>
    <message>
        <source>Secret key (SK)</source>
        <translation>私有密钥（SK）</translation>
    </message>
    <message>
        <source>Security token</source>
        <translation>安全令牌</translation>
    </message>
    <message>
        <source>Only for temporary keys</source>
        <translation>仅临时密钥需要</translation>
    </message>
    <message>
        <source>Project id</source>
        <translation>项目 ID</translation>
    </message>
    <message>
        <source>Looked up if you leave it empty</source>
        <translation>留空则自动查询</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>终端节点</translation>
    </message>
    <message>
        <source>Only if it is not the region&apos;s usual one</source>
        <translation>仅在不是该区域的默认节点时填写</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>The keys are kept in the system&apos;s keychain, and go only to this service.</source>
        <translation>密钥保存在系统的钥匙串中，只用于此服务。</translation>
    </message>
    <message>
        <source>Both keys are needed.</source>
        <translation>两个密钥都需要填写。</translation>
    </message>
    <message>
        <source>Connecting to %1…</source>
        <translation>正在连接 %1…</translation>
    </message>
    <message>
        <source>The keys are kept until Trainscope closes.</source>
        <translation>密钥会保留到 Trainscope 关闭。</translation>
    </message>
</context>
<context>
    <name>trainscope::KubeSource</name>
    <message>
        <source>%1 has no container named %2.</source>
        <translation>%1 中没有名为 %2 的容器。</translation>
    </message>
    <message>
        <source>It has: %1.</source>
        <translation>现有容器：%1。</translation>
    </message>
    <message>
        <source>the usual namespace</source>
        <translation>默认命名空间</translation>
    </message>
    <message>
        <source>the namespace %1</source>
        <translation>命名空间 %1</translation>
    </message>
    <message>
        <source>No pod or job is named %1 in %2.</source>
        <translation>%2 中没有名为 %1 的 Pod 或作业。</translation>
    </message>
    <message>
        <source>Check the name, the namespace and the context.</source>
        <translation>请检查名称、命名空间和上下文。</translation>
    </message>
    <message>
        <source>Its pods are gone.</source>
        <translation>它的 Pod 已不存在。</translation>
    </message>
    <message>
        <source>The container of %1 was restarted, and its earlier log is kept. %2</source>
        <translation>%1 的容器已重启，之前的日志已保留。%2</translation>
    </message>
</context>
<context>
    <name>trainscope::Legend</name>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>and %1 more</source>
        <translation>另有 %1 个</translation>
    </message>
</context>
<context>
    <name>trainscope::LineDialog</name>
    <message>
        <source>Line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>Numbers</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Read as</source>
        <translation>读作</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Name This Number…</source>
        <translation>为这个数命名…</translation>
    </message>
</context>
<context>
    <name>trainscope::LocalHost</name>
    <message>
        <source>This computer has no &quot;sh&quot;, so its own processes and devices cannot be listed.</source>
        <translation>本机没有“sh”，因此无法列出本机的进程和设备。</translation>
    </message>
    <message>
        <source>Its log files can still be opened, and SSH hosts are not affected.</source>
        <translation>仍可打开本机的日志文件，SSH 主机不受影响。</translation>
    </message>
</context>
<context>
    <name>trainscope::LogFollower</name>
    <message>
        <source>%1 is not a regular file.</source>
        <translation>%1 不是普通文件。</translation>
    </message>
    <message>
        <source>Choose the file that the output is written to.</source>
        <translation>请选择实际写入输出的那个文件。</translation>
    </message>
    <message>
        <source>%1 was replaced while it was being read.</source>
        <translation>%1 在读取过程中被替换了。</translation>
    </message>
    <message>
        <source>Try again.</source>
        <translation>请重试。</translation>
    </message>
</context>
<context>
    <name>trainscope::LogPanel</name>
    <message>
        <source>Next problem</source>
        <translation>下一个问题</translation>
    </message>
    <message>
        <source>Search the log</source>
        <translation>搜索日志</translation>
    </message>
    <message>
        <source>Log file</source>
        <translation>日志文件</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>Follow</source>
        <translation>跟随</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Go to the next error (F8), or the one before (Shift+F8)</source>
        <translation>跳到下一个错误（F8）或上一个错误（Shift+F8）</translation>
    </message>
    <message>
        <source>No output yet.</source>
        <translation>还没有输出。</translation>
    </message>
    <message>
        <source>Problem %1 of %2</source>
        <translation>第 %1 个问题，共 %2 个</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>That line has not been read yet.</source>
        <translation>该行尚未读取。</translation>
    </message>
    <message>
        <source>This file holds no printed lines.</source>
        <translation>这个文件中没有打印的行。</translation>
    </message>
    <message>
        <source>That point comes from an event file or a tracker, and so from no line.</source>
        <translation>该点来自事件文件或跟踪工具，没有对应的日志行。</translation>
    </message>
</context>
<context>
    <name>trainscope::LogView</name>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Name a Number</source>
        <translation>为数字命名</translation>
    </message>
    <message>
        <source>Explain This Line</source>
        <translation>解释这一行</translation>
    </message>
</context>
<context>
    <name>trainscope::LoginDialogs</name>
    <message>
        <source>%1 shows another key than the one on record. That is normal after a ModelArts notebook or a rented machine restarts, but it is also what an attack looks like. No password or key has been sent.</source>
        <translation>%1 出示的密钥与记录不符。ModelArts Notebook 或租用的机器重启后出现这种情况是正常的，但遭到攻击时也会如此。目前尚未发送任何密码或密钥。</translation>
    </message>
    <message>
        <source>This is the first connection to %1. If you can, compare its fingerprint with the one that the provider shows.</source>
        <translation>这是首次连接 %1。如有可能，请把它的指纹与服务商给出的核对一下。</translation>
    </message>
    <message>
        <source>The host key has changed</source>
        <translation>主机密钥已变更</translation>
    </message>
    <message>
        <source>Trust this host?</source>
        <translation>信任此主机？</translation>
    </message>
    <message>
        <source>Trust the New Key</source>
        <translation>信任新密钥</translation>
    </message>
    <message>
        <source>Trust and Connect</source>
        <translation>信任并连接</translation>
    </message>
    <message>
        <source>The host key of %1 has changed.</source>
        <translation>%1 的主机密钥已变更。</translation>
    </message>
    <message>
        <source>The host key of %1 was not trusted.</source>
        <translation>未信任 %1 的主机密钥。</translation>
    </message>
    <message>
        <source>Connect again to look at its fingerprint.</source>
        <translation>重新连接即可查看它的指纹。</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Passphrase</source>
        <translation>密钥口令</translation>
    </message>
    <message>
        <source>The server asks</source>
        <translation>服务器要求输入</translation>
    </message>
    <message>
        <source>That did not unlock %1. Try again.</source>
        <translation>未能通过 %1 的验证，请重试。</translation>
    </message>
    <message>
        <source>For %1</source>
        <translation>用于 %1</translation>
    </message>
    <message>
        <source>Remember in the system&apos;s keychain</source>
        <translation>保存到系统钥匙串</translation>
    </message>
    <message>
        <source>Log In</source>
        <translation>登录</translation>
    </message>
    <message>
        <source>The login was cancelled.</source>
        <translation>已取消登录。</translation>
    </message>
    <message>
        <source>Connect again when you are ready.</source>
        <translation>准备好后请重新连接。</translation>
    </message>
</context>
<context>
    <name>trainscope::MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Add Host or Run…</source>
        <translation>添加主机或实验(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Open Log File…</source>
        <translation>打开日志文件(&amp;O)…</translation>
    </message>
    <message>
        <source>Open Run &amp;Folder…</source>
        <translation>打开实验文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Find &amp;Jobs from This Computer</source>
        <translation>从本机查找作业(&amp;J)</translation>
    </message>
    <message>
        <source>Try the &amp;Demo</source>
        <translation>试用演示(&amp;D)</translation>
    </message>
    <message>
        <source>Taught &amp;Rules…</source>
        <translation>自定义规则(&amp;R)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Search the Log</source>
        <translation>搜索日志(&amp;S)</translation>
    </message>
    <message>
        <source>Reset &amp;Zoom</source>
        <translation>重置缩放(&amp;Z)</translation>
    </message>
    <message>
        <source>&amp;Next Tab</source>
        <translation>下一个标签页(&amp;N)</translation>
    </message>
    <message>
        <source>Show or Hide the Side&amp;bar</source>
        <translation>显示或隐藏侧边栏(&amp;B)</translation>
    </message>
    <message>
        <source>Show or Hide the &amp;Log</source>
        <translation>显示或隐藏日志(&amp;L)</translation>
    </message>
    <message>
        <source>Show or Hide the T&amp;ransfers</source>
        <translation>显示或隐藏传输列表(&amp;R)</translation>
    </message>
    <message>
        <source>Local copies: %1</source>
        <translation>本地副本：%1</translation>
    </message>
    <message>
        <source>%1 – Trainscope</source>
        <translation>%1 – Trainscope</translation>
    </message>
    <message>
        <source>Trainscope</source>
        <translation>Trainscope</translation>
    </message>
    <message>
        <source>Open a Run&apos;s Folder</source>
        <translation>打开实验文件夹</translation>
    </message>
    <message>
        <source>Open a Log File</source>
        <translation>打开日志文件</translation>
    </message>
    <message>
        <source>N&amp;ext Host or Run</source>
        <translation>下一个主机或实验(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Previous Host or Run</source>
        <translation>上一个主机或实验(&amp;P)</translation>
    </message>
    <message>
        <source>Disk &amp;Space…</source>
        <translation>磁盘空间(&amp;S)…</translation>
    </message>
    <message>
        <source>Trainscope keeps a copy of each log, so that runs open offline. Click to see what each run takes.</source>
        <translation>Trainscope 为每份日志保留副本，以便离线打开实验。点击可查看各实验占用的空间。</translation>
    </message>
    <message>
        <source>New &amp;Chart…</source>
        <translation>新建图表(&amp;C)…</translation>
    </message>
    <message>
        <source>Search R&amp;uns</source>
        <translation>搜索实验(&amp;U)</translation>
    </message>
    <message>
        <source>Add &amp;ModelArts or Object Storage…</source>
        <translation>添加 ModelArts 或对象存储(&amp;M)…</translation>
    </message>
    <message>
        <source>Import &amp;WinSCP Sessions…</source>
        <translation>导入 WinSCP 会话(&amp;W)…</translation>
    </message>
    <message>
        <source>Choose a WinSCP.ini</source>
        <translation>选择 WinSCP.ini</translation>
    </message>
    <message>
        <source>&amp;Phone and Chat Alerts…</source>
        <translation>手机和聊天提醒(&amp;P)…</translation>
    </message>
</context>
<context>
    <name>trainscope::ManualWindow</name>
    <message>
        <source>Search the manual</source>
        <translation>搜索手册</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>guide.md</source>
        <comment>The file of the guide in this language</comment>
        <translation>guide.zh-CN.md</translation>
    </message>
    <message>
        <source>Getting started</source>
        <translation>快速上手</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>The window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Projects and sweeps</source>
        <translation>项目与超参搜索</translation>
    </message>
    <message>
        <source>Reports and figures</source>
        <translation>报告与插图</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Jobs and clusters</source>
        <translation>作业与集群</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Trackers and media</source>
        <translation>实验跟踪工具与媒体</translation>
    </message>
    <message>
        <source>Log formats</source>
        <translation>日志格式</translation>
    </message>
    <message>
        <source>Command line</source>
        <translation>命令行</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>存储</translation>
    </message>
    <message>
        <source>Limits and security</source>
        <translation>限制与安全</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>ModelArts jobs, OBS and S3</source>
        <translation>ModelArts 作业、OBS 和 S3</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>While you are away</source>
        <translation>离开期间</translation>
    </message>
    <message>
        <source>Installing</source>
        <translation>安装</translation>
    </message>
</context>
<context>
    <name>trainscope::MediaCache</name>
    <message>
        <source>It is no PNG, JPEG, GIF or BMP image.</source>
        <translation>它不是 PNG、JPEG、GIF 或 BMP 图像。</translation>
    </message>
    <message>
        <source>The image has %1 × %2 pixels, and the limit is %3 million.</source>
        <translation>图像为 %1 × %2 像素，而上限是 %3 百万像素。</translation>
    </message>
    <message>
        <source>The image is damaged, or is still being written.</source>
        <translation>图像已损坏，或仍在写入。</translation>
    </message>
    <message>
        <source>Only the first %1 are shown.</source>
        <translation>只显示前 %1。</translation>
    </message>
</context>
<context>
    <name>trainscope::MediaGrid</name>
    <message>
        <source>Media</source>
        <translation>媒体</translation>
    </message>
</context>
<context>
    <name>trainscope::MediaPane</name>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
</context>
<context>
    <name>trainscope::MediaTab</name>
    <message>
        <source>Filter media</source>
        <translation>筛选媒体</translation>
    </message>
    <message>
        <source>Ticked runs beside it</source>
        <translation>并排显示勾选的实验</translation>
    </message>
    <message>
        <source>This run has logged no image, histogram or text, and its folder holds no picture.</source>
        <translation>该实验没有记录图像、直方图或文本，其文件夹中也没有图片。</translation>
    </message>
    <message>
        <source>No media match &quot;%1&quot;.</source>
        <translation>没有与“%1”匹配的媒体。</translation>
    </message>
    <message>
        <source>Ticked runs beside it (the first %1)</source>
        <translation>并排显示勾选的实验（前 %1 个）</translation>
    </message>
</context>
<context>
    <name>trainscope::MediaViewer</name>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适应窗口</translation>
    </message>
</context>
<context>
    <name>trainscope::MlflowFolderFeed</name>
    <message>
        <source>The MLflow run in %1 was deleted, so it is left out. Restore it in MLflow to see it.</source>
        <translation>%1 中的 MLflow 实验已被删除，因此略去。要查看它，请在 MLflow 中恢复。</translation>
    </message>
    <message>
        <source>Of the MLflow run in %1, only %2 folders are read, to a depth of %3. Use fewer slashes in the metrics&apos; names.</source>
        <translation>对于 %1 中的 MLflow 实验，只读取 %2 个文件夹，深度不超过 %3 层。请减少指标名称中的斜杠。</translation>
    </message>
</context>
<context>
    <name>trainscope::ModelArts</name>
    <message>
        <source>Download what you need, or save under %1/work.</source>
        <translation>请下载所需的文件，或保存到 %1/work 下。</translation>
    </message>
    <message>
        <source>%1 is in /cache, which ModelArts empties when the instance stops.</source>
        <translation>%1 位于 /cache，实例停止时 ModelArts 会将其清空。</translation>
    </message>
    <message>
        <source>%1 is outside ModelArts&apos; persistent storage. Unless you mounted a disk there, it is lost when the instance stops.</source>
        <translation>%1 不在 ModelArts 的持久化存储中。除非你在那里挂载了磁盘，否则实例停止后就会丢失。</translation>
    </message>
</context>
<context>
    <name>trainscope::ModelArtsHost</name>
    <message>
        <source>ModelArts does not accept the keys: &quot;%1&quot;.</source>
        <translation>ModelArts 不接受这些密钥：“%1”。</translation>
    </message>
    <message>
        <source>Check the keys, the region and this computer&apos;s clock. Temporary keys may have expired.</source>
        <translation>请检查密钥、区域和本机时钟。临时密钥可能已过期。</translation>
    </message>
    <message>
        <source>ModelArts denied access: &quot;%1&quot;.</source>
        <translation>ModelArts 拒绝访问：“%1”。</translation>
    </message>
    <message>
        <source>Check the project&apos;s id, and ask for the rights modelarts:trainJob:list and :get.</source>
        <translation>请检查项目 ID，并申请 modelarts:trainJob:list 和 :get 权限。</translation>
    </message>
    <message>
        <source>ModelArts is limiting the rate of requests.</source>
        <translation>ModelArts 正在限制请求速率。</translation>
    </message>
    <message>
        <source>Wait a little, or watch fewer runs.</source>
        <translation>请稍候，或少查看一些实验。</translation>
    </message>
    <message>
        <source>ModelArts answered: &quot;%1&quot;.</source>
        <translation>ModelArts 的回复：“%1”。</translation>
    </message>
    <message>
        <source>Check the job&apos;s id and its region, or try later.</source>
        <translation>请检查作业 ID 和区域，或稍后再试。</translation>
    </message>
    <message>
        <source>The id of your project in %1 is not known.</source>
        <translation>不知道你在 %1 的项目 ID。</translation>
    </message>
    <message>
        <source>Enter it with the keys, or set HUAWEICLOUD_SDK_PROJECT_ID. The console has it under My Credentials.</source>
        <translation>请与密钥一起填写，或设置 HUAWEICLOUD_SDK_PROJECT_ID。可在控制台的“我的凭证”中找到。</translation>
    </message>
    <message>
        <source>ModelArts did not answer with JSON.</source>
        <translation>ModelArts 返回的不是 JSON。</translation>
    </message>
    <message>
        <source>Check the endpoint, or try later.</source>
        <translation>请检查终端节点，或稍后再试。</translation>
    </message>
    <message>
        <source>ModelArts gave no HTTPS link to the whole log.</source>
        <translation>ModelArts 没有给出完整日志的 HTTPS 链接。</translation>
    </message>
    <message>
        <source>Open the job&apos;s log folder in OBS instead.</source>
        <translation>请改为打开该作业在 OBS 中的日志文件夹。</translation>
    </message>
    <message>
        <source>The link to the whole log was refused, with the status %1.</source>
        <translation>完整日志的链接被拒绝，状态码 %1。</translation>
    </message>
    <message>
        <source>It is tried again.</source>
        <translation>将会重试。</translation>
    </message>
</context>
<context>
    <name>trainscope::ModelArtsLog</name>
    <message>
        <source>A part of the log is not in ModelArts&apos; preview, and has not reached its saved copy yet.</source>
        <translation>日志有一部分不在 ModelArts 的预览中，也尚未写入保存的副本。</translation>
    </message>
    <message>
        <source>Reading goes on from there once it has.</source>
        <translation>写入后会从该处继续读取。</translation>
    </message>
</context>
<context>
    <name>trainscope::ModelArtsSource</name>
    <message>
        <source>ModelArts started the job again. Start %1 ended with: %2</source>
        <translation>ModelArts 重启了该作业。第 %1 次运行的结束原因：%2</translation>
    </message>
</context>
<context>
    <name>trainscope::NodeHost</name>
    <message>
        <source>The job is not running.</source>
        <translation>作业未在运行。</translation>
    </message>
    <message>
        <source>No job step could be started: &quot;%1&quot;.</source>
        <translation>无法启动作业步：“%1”。</translation>
    </message>
    <message>
        <source>That takes Slurm 22.05 or later, and a job of your own.</source>
        <translation>这需要 Slurm 22.05 或更新版本，且作业须属于你本人。</translation>
    </message>
</context>
<context>
    <name>trainscope::NotificationService</name>
    <message>
        <source>Trainscope</source>
        <translation>Trainscope</translation>
    </message>
    <message>
        <source>Show Trainscope</source>
        <translation>显示 Trainscope</translation>
    </message>
</context>
<context>
    <name>trainscope::Notifier</name>
    <message>
        <source>Desktop N&amp;otifications</source>
        <translation>桌面通知(&amp;O)</translation>
    </message>
    <message>
        <source>Show Trainscope</source>
        <translation>显示 Trainscope</translation>
    </message>
    <message>
        <source>Quit Trainscope</source>
        <translation>退出 Trainscope</translation>
    </message>
    <message>
        <source>Trainscope</source>
        <translation>Trainscope</translation>
    </message>
    <message>
        <source>%1 on %2 became free at %3.</source>
        <translation>%2 上的 %1 已于 %3 空闲。</translation>
    </message>
</context>
<context>
    <name>trainscope::Outbox</name>
    <message>
        <source>There are %1 channels already.</source>
        <translation>已经有 %1 个通道。</translation>
    </message>
    <message>
        <source>Remove one first.</source>
        <translation>请先移除一个。</translation>
    </message>
    <message>
        <source>That address has been added already.</source>
        <translation>该地址已添加过。</translation>
    </message>
    <message>
        <source>To change its secret, remove it first.</source>
        <translation>如需更改密钥，请先移除它。</translation>
    </message>
    <message>
        <source>The channel works until Trainscope closes. To keep it, start a keychain such as GNOME Keyring, and add it again.</source>
        <translation>该通道在 Trainscope 关闭前有效。如需保留，请启动 GNOME Keyring 等钥匙串，然后重新添加。</translation>
    </message>
    <message>
        <source>This is a test</source>
        <translation>这是一条测试消息</translation>
    </message>
    <message>
        <source>Your runs&apos; alerts will arrive here.</source>
        <translation>实验的提醒会发到这里。</translation>
    </message>
    <message>
        <source>Check the address and this computer&apos;s network, or try later.</source>
        <translation>请检查地址和本机网络，或稍后再试。</translation>
    </message>
    <message>
        <source>Unlock the keychain, or add the channel again.</source>
        <translation>请解锁钥匙串，或重新添加该通道。</translation>
    </message>
</context>
<context>
    <name>trainscope::OutputsDialog</name>
    <message>
        <source>The ticked outputs are read, and merged into one timeline.</source>
        <translation>勾选的输出会被读取，并合并到同一条时间线上。</translation>
    </message>
    <message>
        <source>Also chart series that repeat another output&apos;s</source>
        <translation>同时绘制与其他输出重复的指标</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Gives</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>not read</source>
        <translation>未读取</translation>
    </message>
    <message>
        <source>may be another job&apos;s</source>
        <translation>可能属于其他作业</translation>
    </message>
    <message>
        <source>Path of another output</source>
        <translation>其他输出的路径</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>%1 series</source>
        <translation>%1 个指标</translation>
    </message>
    <message>
        <source>%1 repeated</source>
        <translation>%1 个重复</translation>
    </message>
    <message>
        <source>%1 is not a file. Name a log, a metrics table or an event file.</source>
        <translation>%1 不是文件。请指定日志、指标表或事件文件。</translation>
    </message>
</context>
<context>
    <name>trainscope::PackedFile</name>
    <message>
        <source>%1 was replaced while it was being read.</source>
        <translation>%1 在读取过程中被替换。</translation>
    </message>
</context>
<context>
    <name>trainscope::PaneFeed</name>
    <message>
        <source>Some output is missing here: it left the pane before it could be read.</source>
        <translation>此处缺少部分输出：读取之前它已滚出窗格。</translation>
    </message>
    <message>
        <source>The pane was cleared or has scrolled too far, so some output is missing. The log marks where.</source>
        <translation>窗格被清屏或滚动过多，部分输出已丢失。日志中标出了位置。</translation>
    </message>
    <message>
        <source>tmux is not installed on that host.</source>
        <translation>该主机上没有安装 tmux。</translation>
    </message>
    <message>
        <source>Check the host.</source>
        <translation>请确认主机是否正确。</translation>
    </message>
    <message>
        <source>The pane %1 cannot be read: &quot;%2&quot;.</source>
        <translation>无法读取窗格 %1：“%2”。</translation>
    </message>
    <message>
        <source>&quot;trainscope jobs&quot; and &quot;tmux list-panes -a&quot; list the panes.</source>
        <translation>可用“trainscope jobs”或“tmux list-panes -a”列出窗格。</translation>
    </message>
</context>
<context>
    <name>trainscope::ParallelPlot</name>
    <message>
        <source>Parallel coordinates</source>
        <translation>平行坐标图</translation>
    </message>
</context>
<context>
    <name>trainscope::PathSource</name>
    <message>
        <source>Only the logs in %1 folders are read for one run. Choose a folder further down.</source>
        <translation>一个实验最多读取 %1 个文件夹中的日志。请选择更下层的文件夹。</translation>
    </message>
    <message>
        <source>%1 holds no log, metrics table or event file.</source>
        <translation>%1 中没有日志、指标表或事件文件。</translation>
    </message>
    <message>
        <source>Check the folder, or name the log file itself.</source>
        <translation>请检查该文件夹，或直接指定日志文件。</translation>
    </message>
</context>
<context>
    <name>trainscope::PodHost</name>
    <message>
        <source>You may not run commands in this pod, so its devices and checkpoints cannot be read.</source>
        <translation>你无权在此 Pod 中执行命令，因此无法读取它的设备和检查点。</translation>
    </message>
    <message>
        <source>Its logs are not affected. The right to ask for is &quot;create&quot; on pods/exec.</source>
        <translation>日志不受影响。需要申请的是 pods/exec 的“create”权限。</translation>
    </message>
    <message>
        <source>Check that &quot;kubectl exec POD -- sh&quot; works.</source>
        <translation>请确认“kubectl exec POD -- sh”可以正常执行。</translation>
    </message>
</context>
<context>
    <name>trainscope::PodLog</name>
    <message>
        <source>Some output of %1 was rotated away or deleted before it could be read. The log marks where.</source>
        <translation>%1 的部分输出在读取之前已被轮转或删除。日志中标出了位置。</translation>
    </message>
    <message>
        <source>The container was restarted here.</source>
        <translation>容器在此处重启。</translation>
    </message>
    <message>
        <source>Output may be missing here: the cluster no longer has it.</source>
        <translation>此处可能缺少输出：集群中已不再保留。</translation>
    </message>
    <message>
        <source>The log of %1 can no longer be read. %2</source>
        <translation>%1 的日志已无法读取。%2</translation>
    </message>
</context>
<context>
    <name>trainscope::ProcessSource</name>
    <message>
        <source>No process %1 of yours runs on that host.</source>
        <translation>该主机上没有你的进程 %1。</translation>
    </message>
    <message>
        <source>&quot;trainscope jobs&quot; lists those that do. For a job that has ended, open its log or its folder.</source>
        <translation>可用“trainscope jobs”列出正在运行的进程。已结束的作业请打开它的日志或文件夹。</translation>
    </message>
    <message>
        <source>Process %1 is gone.</source>
        <translation>进程 %1 已不存在。</translation>
    </message>
</context>
<context>
    <name>trainscope::Project</name>
    <message>
        <source>Other runs</source>
        <translation>其他实验</translation>
    </message>
</context>
<context>
    <name>trainscope::RankingBar</name>
    <message>
        <source>Rank by</source>
        <translation>排名依据</translation>
    </message>
    <message>
        <source>Winning value</source>
        <translation>取值方式</translation>
    </message>
    <message>
        <source>highest ever</source>
        <translation>全程最高</translation>
    </message>
    <message>
        <source>lowest ever</source>
        <translation>全程最低</translation>
    </message>
    <message>
        <source>highest at the end</source>
        <translation>最终值最高</translation>
    </message>
    <message>
        <source>lowest at the end</source>
        <translation>最终值最低</translation>
    </message>
    <message>
        <source>the goal</source>
        <translation>目标指标</translation>
    </message>
</context>
<context>
    <name>trainscope::RanksTab</name>
    <message>
        <source>Ranks</source>
        <translation>各 rank</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Last output</source>
        <translation>最近输出</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Ranks on the charts</source>
        <translation>图表中的 rank</translation>
    </message>
    <message>
        <source>Draw the lead rank</source>
        <translation>只画主 rank</translation>
    </message>
    <message>
        <source>Draw each rank</source>
        <translation>画出每个 rank</translation>
    </message>
    <message>
        <source>Draw their mean and spread</source>
        <translation>画出均值和范围</translation>
    </message>
    <message>
        <source>%1 ago</source>
        <translation>%1前</translation>
    </message>
    <message>
        <source>behind the others</source>
        <translation>落后于其他 rank</translation>
    </message>
    <message>
        <source>lead</source>
        <translation>主 rank</translation>
    </message>
    <message>
        <source>prints no loss</source>
        <translation>未打印损失</translation>
    </message>
    <message>
        <source>%1 ranks. None is behind the others.</source>
        <translation>共 %1 个 rank，没有掉队的。</translation>
    </message>
    <message>
        <source>%1 ranks. Behind the others: %2.</source>
        <translation>共 %1 个 rank，其中 rank %2 掉队。</translation>
    </message>
</context>
<context>
    <name>trainscope::RulesDialog</name>
    <message>
        <source>Taught Rules</source>
        <translation>自定义规则</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Click a number in a log to add a rule. Rules apply to every run, and to the command line.</source>
        <translation>点击日志中的数字即可添加规则。规则对所有实验和命令行都生效。</translation>
    </message>
</context>
<context>
    <name>trainscope::Run</name>
    <message>
        <source>Only %1 outputs are read for one run. Choose a folder further down.</source>
        <translation>一个实验最多读取 %1 个输出。请选择更下层的文件夹。</translation>
    </message>
    <message>
        <source>%1 was rotated or replaced. What was read of it is kept, and the new file follows that.</source>
        <translation>%1 已被轮转或替换。已读取的内容会保留，新文件接在其后。</translation>
    </message>
    <message>
        <source>The charts show only the end of the log, until the rest has been read.</source>
        <translation>在其余部分读完之前，图表只显示日志的末尾。</translation>
    </message>
</context>
<context>
    <name>trainscope::RunActions</name>
    <message>
        <source>&amp;Run</source>
        <translation>实验(&amp;R)</translation>
    </message>
    <message>
        <source>Re&amp;name</source>
        <translation>重命名(&amp;N)</translation>
    </message>
    <message>
        <source>Show A&amp;ll Runs</source>
        <translation>显示所有实验(&amp;L)</translation>
    </message>
    <message>
        <source>Use as Bas&amp;eline</source>
        <translation>设为基线(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Ungroup</source>
        <translation>取消分组(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Join as One Resumed Run</source>
        <translation>合并为一个续训实验(&amp;J)</translation>
    </message>
    <message>
        <source>&amp;Split into Its Logs</source>
        <translation>拆分为各份日志(&amp;S)</translation>
    </message>
    <message>
        <source>Stop Adding New &amp;Matches</source>
        <translation>停止添加新的匹配项(&amp;M)</translation>
    </message>
    <message>
        <source>Tell Me &amp;When…</source>
        <translation>设置提醒(&amp;W)…</translation>
    </message>
    <message>
        <source>How to Resume…</source>
        <translation>如何续训…</translation>
    </message>
    <message>
        <source>Set &amp;Batch Size…</source>
        <translation>设置批大小(&amp;B)…</translation>
    </message>
    <message>
        <source>Show &amp;Hidden Series</source>
        <translation>显示隐藏的指标(&amp;H)</translation>
    </message>
    <message>
        <source>Copy &amp;Path</source>
        <translation>复制路径(&amp;P)</translation>
    </message>
    <message>
        <source>Browse &amp;Files</source>
        <translation>浏览文件(&amp;F)</translation>
    </message>
    <message>
        <source>Change &amp;Address…</source>
        <translation>更改地址(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Colour</source>
        <translation>颜色(&amp;C)</translation>
    </message>
    <message>
        <source>Blue</source>
        <translation>蓝色</translation>
    </message>
    <message>
        <source>Orange</source>
        <translation>橙色</translation>
    </message>
    <message>
        <source>Pink</source>
        <translation>粉色</translation>
    </message>
    <message>
        <source>Green</source>
        <translation>绿色</translation>
    </message>
    <message>
        <source>Yellow</source>
        <translation>黄色</translation>
    </message>
    <message>
        <source>Red</source>
        <translation>红色</translation>
    </message>
    <message>
        <source>Violet</source>
        <translation>紫色</translation>
    </message>
    <message>
        <source>Grey</source>
        <translation>灰色</translation>
    </message>
    <message>
        <source>Show &amp;Only These Runs</source>
        <translation>只显示这些实验(&amp;O)</translation>
    </message>
    <message>
        <source>Show &amp;Only This Run</source>
        <translation>只显示此实验(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Disconnect</source>
        <translation>断开连接(&amp;D)</translation>
    </message>
    <message>
        <source>Connec&amp;t</source>
        <translation>连接(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Remove %1 Runs…</source>
        <translation>移除 %1 个实验(&amp;R)…</translation>
    </message>
    <message>
        <source>&amp;Remove Run…</source>
        <translation>移除实验(&amp;R)…</translation>
    </message>
    <message>
        <source>&amp;Remove Host…</source>
        <translation>移除主机(&amp;R)…</translation>
    </message>
    <message>
        <source>Batch Size</source>
        <translation>批大小</translation>
    </message>
    <message>
        <source>Examples in one step, over all devices (0 for what the log says):</source>
        <translation>所有设备合计每一步的样本数（填 0 则以日志为准）：</translation>
    </message>
    <message>
        <source>Tags, &amp;Group and Notes…</source>
        <translation>标签、分组和备注(&amp;G)…</translation>
    </message>
    <message>
        <source>Attempts</source>
        <translation>各次启动</translation>
    </message>
    <message>
        <source>Outputs…</source>
        <translation>输出…</translation>
    </message>
    <message>
        <source>Judge By…</source>
        <translation>评判指标…</translation>
    </message>
    <message>
        <source>Attempt %1 Continues Attempt %2</source>
        <translation>第 %1 次启动接续第 %2 次</translation>
    </message>
    <message>
        <source>Split into Separate Runs</source>
        <translation>拆分为多个实验</translation>
    </message>
    <message>
        <source>Undo Corrections</source>
        <translation>撤销纠正</translation>
    </message>
    <message>
        <source>Mo&amp;ve to Project</source>
        <translation>移到项目(&amp;V)</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>归档</translation>
    </message>
    <message>
        <source>Untick</source>
        <translation>取消勾选</translation>
    </message>
    <message>
        <source>Keep Downloading the Best Checkpoint</source>
        <translation>自动下载最佳检查点</translation>
    </message>
    <message>
        <source>New Project…</source>
        <translation>新建项目…</translation>
    </message>
    <message>
        <source>New Project</source>
        <translation>新建项目</translation>
    </message>
    <message>
        <source>Name:</source>
        <translation>名称：</translation>
    </message>
    <message>
        <source>Restore from the Archive</source>
        <translation>取消归档</translation>
    </message>
    <message>
        <source>Connection Details…</source>
        <translation>连接详情…</translation>
    </message>
    <message>
        <source>Open a Container…</source>
        <translation>打开容器…</translation>
    </message>
    <message>
        <source>Stop Job…</source>
        <translation>停止作业…</translation>
    </message>
    <message>
        <source>%1 was stopped</source>
        <translation>%1 已被停止</translation>
    </message>
    <message>
        <source>Stop %1 on %2?</source>
        <translation>停止 %2 上的 %1？</translation>
    </message>
    <message>
        <source>Stop Job</source>
        <translation>停止作业</translation>
    </message>
    <message>
        <source>Stopping %1…</source>
        <translation>正在停止 %1…</translation>
    </message>
</context>
<context>
    <name>trainscope::RunAlerts</name>
    <message>
        <source>step %1</source>
        <translation>第 %1 步</translation>
    </message>
    <message>
        <source>%1 · eval</source>
        <translation>%1 · 评估</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>%1 has finished</source>
        <translation>%1 已完成</translation>
    </message>
    <message>
        <source>%1 has failed</source>
        <translation>%1 失败了</translation>
    </message>
    <message>
        <source>%1 was stopped</source>
        <translation>%1 已被停止</translation>
    </message>
    <message>
        <source>%1 is gone</source>
        <translation>%1 已消失</translation>
    </message>
    <message>
        <source>Its process ended without a word.</source>
        <translation>它的进程没有留下任何信息就结束了。</translation>
    </message>
    <message>
        <source>%1 has gone quiet</source>
        <translation>%1 迟迟没有输出</translation>
    </message>
    <message>
        <source>Its last line came %1 ago.</source>
        <translation>最后一行输出在 %1前。</translation>
    </message>
    <message>
        <source>The loss of %1 is NaN</source>
        <translation>%1 的损失变成了 NaN</translation>
    </message>
    <message>
        <source>%1: %2 is above %3</source>
        <translation>%1：%2 高于 %3</translation>
    </message>
    <message>
        <source>%1: %2 is below %3</source>
        <translation>%1：%2 低于 %3</translation>
    </message>
    <message>
        <source>It was %1 at step %2.</source>
        <translation>第 %2 步时为 %1。</translation>
    </message>
</context>
<context>
    <name>trainscope::RunConfig</name>
    <message>
        <source>command line</source>
        <translation>命令行</translation>
    </message>
    <message>
        <source>log</source>
        <translation>日志</translation>
    </message>
</context>
<context>
    <name>trainscope::RunDetailsDialog</name>
    <message>
        <source>Run Details</source>
        <translation>实验详情</translation>
    </message>
    <message>
        <source>Details of %1 Runs</source>
        <translation>%1 个实验的详情</translation>
    </message>
    <message>
        <source>Separated by commas</source>
        <translation>用逗号分隔</translation>
    </message>
    <message>
        <source>Runs of one group are drawn as their mean</source>
        <translation>同一分组的实验按均值绘制</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
</context>
<context>
    <name>trainscope::RunHeader</name>
    <message>
        <source>Reading the log</source>
        <translation>正在读取日志</translation>
    </message>
    <message>
        <source>last line %1 ago</source>
        <translation>%1前更新</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>已归档</translation>
    </message>
    <message>
        <source>One run</source>
        <translation>1 个实验</translation>
    </message>
    <message>
        <source>%1 runs</source>
        <translation>%1 个实验</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>trainscope::RunListModel</name>
    <message>
        <source>Local copy: %1</source>
        <translation>本地副本：%1</translation>
    </message>
    <message>
        <source>Archived</source>
        <translation>已归档</translation>
    </message>
</context>
<context>
    <name>trainscope::RunPage</name>
    <message>
        <source>Arrange</source>
        <translation>排列</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Checkpoints</source>
        <translation>检查点</translation>
    </message>
    <message>
        <source>Config</source>
        <translation>配置</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>各 rank</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Media</source>
        <translation>媒体</translation>
    </message>
    <message>
        <source>+ Chart</source>
        <translation>+ 图表</translation>
    </message>
</context>
<context>
    <name>trainscope::RunSplitter</name>
    <message>
        <source>%1 (earlier run %2)</source>
        <translation>%1（之前的实验 %2）</translation>
    </message>
    <message>
        <source>%1 has more than %2 attempts, which is too many to split. Check that its steps are read right.</source>
        <translation>%1 的启动次数超过 %2，无法拆分。请检查它的步数是否读取正确。</translation>
    </message>
    <message>
        <source>%1, attempt %2</source>
        <translation>%1，第 %2 次启动</translation>
    </message>
</context>
<context>
    <name>trainscope::ScatterPlot</name>
    <message>
        <source>Scatter plot</source>
        <translation>散点图</translation>
    </message>
</context>
<context>
    <name>trainscope::SettingsMenu</name>
    <message>
        <source>&amp;Settings</source>
        <translation>设置(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Language (语言)</source>
        <translation>语言 Language(&amp;L)</translation>
    </message>
    <message>
        <source>Follow the &amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
</context>
<context>
    <name>trainscope::Shell</name>
    <message>
        <source>The connection was closed.</source>
        <translation>连接已关闭。</translation>
    </message>
    <message>
        <source>The host sent more than %1 in answer to one command.</source>
        <translation>主机对一条命令返回的内容超过了 %1。</translation>
    </message>
    <message>
        <source>Check that its login scripts do not print without end.</source>
        <translation>请检查它的登录脚本是否在不停地输出。</translation>
    </message>
    <message>
        <source>The shell on the host ended.</source>
        <translation>主机上的 shell 已退出。</translation>
    </message>
</context>
<context>
    <name>trainscope::ShellHost</name>
    <message>
        <source>The host has no usable &quot;stat&quot; command: %1.</source>
        <translation>主机上没有可用的“stat”命令：%1。</translation>
    </message>
    <message>
        <source>Trainscope needs that of GNU coreutils, BusyBox, macOS or a BSD.</source>
        <translation>Trainscope 需要 GNU coreutils、BusyBox、macOS 或 BSD 提供的版本。</translation>
    </message>
</context>
<context>
    <name>trainscope::ShortcutsDialog</name>
    <message>
        <source>Shortcuts</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>A chart</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>The log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>A list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>Drag, wheel, + and -</source>
        <translation>拖动、滚轮、+ 和 -</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>The same with Ctrl, or an upright drag</source>
        <translation>同上并按住 Ctrl，或纵向拖动</translation>
    </message>
    <message>
        <source>Zoom in Y</source>
        <translation>沿 Y 轴缩放</translation>
    </message>
    <message>
        <source>Shift with a drag or the arrows</source>
        <translation>按住 Shift 拖动或按方向键</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Double click, Home</source>
        <translation>双击、Home</translation>
    </message>
    <message>
        <source>Show all the data</source>
        <translation>显示全部数据</translation>
    </message>
    <message>
        <source>Arrows</source>
        <translation>方向键</translation>
    </message>
    <message>
        <source>Move the crosshair</source>
        <translation>移动十字线</translation>
    </message>
    <message>
        <source>Click, Enter</source>
        <translation>单击、Enter</translation>
    </message>
    <message>
        <source>Open the point&apos;s line in the log</source>
        <translation>在日志中打开该点所在的行</translation>
    </message>
    <message>
        <source>Drag its title</source>
        <translation>拖动标题</translation>
    </message>
    <message>
        <source>Move the chart</source>
        <translation>移动图表</translation>
    </message>
    <message>
        <source>Stop filling the window</source>
        <translation>退出铺满窗口</translation>
    </message>
    <message>
        <source>Next and previous match</source>
        <translation>下一个和上一个匹配</translation>
    </message>
    <message>
        <source>Next and previous problem</source>
        <translation>下一个和上一个问题</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Tick the run</source>
        <translation>勾选实验</translation>
    </message>
    <message>
        <source>Ctrl or Shift with a click</source>
        <translation>按住 Ctrl 或 Shift 单击</translation>
    </message>
    <message>
        <source>Select several</source>
        <translation>多选</translation>
    </message>
    <message>
        <source>Sort</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>操作</translation>
    </message>
</context>
<context>
    <name>trainscope::Sidebar</name>
    <message>
        <source>Hosts and runs</source>
        <translation>主机和实验</translation>
    </message>
    <message>
        <source>Add host or run</source>
        <translation>添加主机或实验</translation>
    </message>
    <message>
        <source>Search runs</source>
        <translation>搜索实验</translation>
    </message>
    <message>
        <source>A name, tag, note, project, host or status, or a setting such as lr&gt;=0.01</source>
        <translation>名称、标签、备注、项目、主机、状态，或 lr&gt;=0.01 这样的配置项</translation>
    </message>
</context>
<context>
    <name>trainscope::SiteBar</name>
    <message>
        <source>Read devices on the job&apos;s node; this starts a job step each minute</source>
        <translation>读取作业所在节点的设备；这会每分钟启动一个作业步</translation>
    </message>
    <message>
        <source>Devices and checkpoints of the pod</source>
        <translation>显示此 Pod 的设备和检查点</translation>
    </message>
    <message>
        <source>Read devices on the node</source>
        <translation>读取节点上的设备</translation>
    </message>
    <message>
        <source>Pod or node</source>
        <translation>Pod 或节点</translation>
    </message>
</context>
<context>
    <name>trainscope::SlurmQueue</name>
    <message>
        <source>Slurm&apos;s squeue is not installed there.</source>
        <translation>那里没有安装 Slurm 的 squeue。</translation>
    </message>
    <message>
        <source>Use the cluster&apos;s login node; on the command line, name it with --on.</source>
        <translation>请使用集群的登录节点；在命令行中可用 --on 指定。</translation>
    </message>
    <message>
        <source>Slurm did not accept your credentials: &quot;%1&quot;.</source>
        <translation>Slurm 不接受你的凭据：“%1”。</translation>
    </message>
    <message>
        <source>Ask the cluster&apos;s administrator to check munge and the clocks.</source>
        <translation>请让集群管理员检查 munge 和时钟同步。</translation>
    </message>
    <message>
        <source>Slurm denied access: &quot;%1&quot;.</source>
        <translation>Slurm 拒绝了访问：“%1”。</translation>
    </message>
    <message>
        <source>Use the account that owns the job.</source>
        <translation>请使用提交该作业的账号。</translation>
    </message>
    <message>
        <source>Slurm did not answer: &quot;%1&quot;.</source>
        <translation>Slurm 没有响应：“%1”。</translation>
    </message>
    <message>
        <source>Check that &quot;squeue&quot; works there.</source>
        <translation>请确认在那里可以正常执行“squeue”。</translation>
    </message>
</context>
<context>
    <name>trainscope::SlurmSource</name>
    <message>
        <source>Slurm knows no job %1.</source>
        <translation>Slurm 中没有作业 %1。</translation>
    </message>
    <message>
        <source>Check the number. A job that ended over five minutes ago may be forgotten; open its output file instead.</source>
        <translation>请检查作业号。结束超过五分钟的作业可能已查不到，请直接打开它的输出文件。</translation>
    </message>
    <message>
        <source>Slurm no longer knows job %1.</source>
        <translation>Slurm 中已查不到作业 %1。</translation>
    </message>
    <message>
        <source>Slurm has requeued this job. What was read of its earlier output is kept.</source>
        <translation>Slurm 已将此作业重新排队。之前读到的输出均已保留。</translation>
    </message>
</context>
<context>
    <name>trainscope::Source</name>
    <message>
        <source>output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>It was ended with Stop Job.</source>
        <translation>它是通过“停止作业”结束的。</translation>
    </message>
</context>
<context>
    <name>trainscope::SshHost</name>
    <message>
        <source>%1 has stopped answering.</source>
        <translation>%1 已不再响应。</translation>
    </message>
    <message>
        <source>Check the network, and that the machine is still running.</source>
        <translation>请检查网络，并确认机器仍在运行。</translation>
    </message>
    <message>
        <source>A command on %1 is not finishing.</source>
        <translation>%1 上有一条命令迟迟没有结束。</translation>
    </message>
    <message>
        <source>Check its disks, and that its login scripts do not wait for input.</source>
        <translation>请检查它的磁盘，并确认登录脚本没有在等待输入。</translation>
    </message>
    <message>
        <source>This login needs you, so it is not repeated until you connect again.</source>
        <translation>这次登录需要你本人操作，所以在你重新连接之前不会自动重试。</translation>
    </message>
    <message>
        <source>The connection to %1 was lost.</source>
        <translation>与 %1 的连接已中断。</translation>
    </message>
    <message>
        <source>The host gives only a terminal, so commands run in one.</source>
        <translation>这台主机只提供终端，所以命令在终端中运行。</translation>
    </message>
</context>
<context>
    <name>trainscope::StepSlider</name>
    <message>
        <source>Step</source>
        <translation>步数</translation>
    </message>
</context>
<context>
    <name>trainscope::StorageDialog</name>
    <message>
        <source>Disk space by run</source>
        <translation>各实验占用的磁盘空间</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>实验</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Last line</source>
        <translation>最后一行</translation>
    </message>
    <message>
        <source>Copy of the logs</source>
        <translation>日志副本</translation>
    </message>
    <message>
        <source>Decoded points</source>
        <translation>已解析的数据点</translation>
    </message>
    <message>
        <source>Disk Space</source>
        <translation>磁盘空间</translation>
    </message>
    <message>
        <source>Remove Selected Runs…</source>
        <translation>移除所选实验…</translation>
    </message>
    <message>
        <source>Copies of the logs take %1, and let runs open offline. Their decoded points take %2, and let them open at once. Removing a run frees both.</source>
        <translation>日志副本占用 %1，用于离线打开实验。已解析的数据点占用 %2，用于快速打开实验。移除实验会同时释放两者。</translation>
    </message>
    <message>
        <source>These are the largest %1 of %2 runs.</source>
        <translation>共 %2 个实验，这里是最大的 %1 个。</translation>
    </message>
    <message>
        <source>All workspaces together have %1 in %2</source>
        <translation>所有工作区共占用 %1，位于 %2</translation>
    </message>
</context>
<context>
    <name>trainscope::SweepPlot</name>
    <message>
        <source>Drag to pick runs. The table&apos;s filter does the same, as in lr&gt;0.01.</source>
        <translation>拖动可圈选实验。也可以用表格的筛选框，例如 lr&gt;0.01。</translation>
    </message>
</context>
<context>
    <name>trainscope::SweepPlots</name>
    <message>
        <source>Result to plot</source>
        <translation>要绘制的结果</translation>
    </message>
    <message>
        <source>Setting to plot</source>
        <translation>要绘制的配置项</translation>
    </message>
    <message>
        <source>against</source>
        <translation>对</translation>
    </message>
</context>
<context>
    <name>trainscope::SwitchOffCheck</name>
    <message>
        <source>It is not connected, so nothing can be checked.</source>
        <translation>主机未连接，无法检查。</translation>
    </message>
    <message>
        <source>It is still running, as process %1.</source>
        <translation>仍在运行，进程号为 %1。</translation>
    </message>
    <message>
        <source>It is still running.</source>
        <translation>仍在运行。</translation>
    </message>
    <message>
        <source>It has finished.</source>
        <translation>已完成。</translation>
    </message>
    <message>
        <source>It has ended, without finishing.</source>
        <translation>已结束，但没有跑完。</translation>
    </message>
    <message>
        <source>Reading its log…</source>
        <translation>正在读取日志…</translation>
    </message>
    <message>
        <source>It is still running: its last line came %1 ago.</source>
        <translation>仍在运行：最后一行输出在 %1前。</translation>
    </message>
    <message>
        <source>It has been quiet for %1, but its log does not say that it ended.</source>
        <translation>已有 %1没有输出，但日志并未表明它已结束。</translation>
    </message>
    <message>
        <source>Whether it has ended is not known.</source>
        <translation>无法确定是否已结束。</translation>
    </message>
    <message>
        <source>Its log is on this computer, verified by SHA-256.</source>
        <translation>日志已在本机，并通过了 SHA-256 校验。</translation>
    </message>
    <message>
        <source>Its output is on this computer.</source>
        <translation>输出已在本机。</translation>
    </message>
    <message>
        <source>Comparing its log with the local copy…</source>
        <translation>正在比对日志与本地副本…</translation>
    </message>
    <message>
        <source>The local copy of %1 is not the same as the host&apos;s file.</source>
        <translation>%1 的本地副本与主机上的文件不一致。</translation>
    </message>
    <message>
        <source>Its log is on this computer; only the size was checked.</source>
        <translation>日志已在本机，只核对了大小。</translation>
    </message>
    <message>
        <source>Its checkpoints cannot be reached.</source>
        <translation>无法访问它的检查点。</translation>
    </message>
    <message>
        <source>Looking for its checkpoints…</source>
        <translation>正在查找检查点…</translation>
    </message>
    <message>
        <source>No checkpoint of it was found.</source>
        <translation>没有找到它的检查点。</translation>
    </message>
    <message>
        <source>%1 is being written.</source>
        <translation>%1 正在写入。</translation>
    </message>
    <message>
        <source>%1 is on this computer; only the size was checked.</source>
        <translation>%1 已在本机，只核对了大小。</translation>
    </message>
    <message>
        <source>%1 has changed since it was downloaded.</source>
        <translation>%1 在下载之后发生了变化。</translation>
    </message>
    <message>
        <source>The local copy of %1 was moved, changed or deleted.</source>
        <translation>%1 的本地副本已被移动、修改或删除。</translation>
    </message>
    <message>
        <source>%1 is not on this computer yet.</source>
        <translation>%1 尚未下载到本机。</translation>
    </message>
    <message>
        <source>On this computer, verified by SHA-256: %1.</source>
        <translation>已在本机并通过 SHA-256 校验：%1。</translation>
    </message>
    <message>
        <source>None of its checkpoints has been downloaded.</source>
        <translation>还没有下载它的任何检查点。</translation>
    </message>
    <message>
        <source>Its best checkpoint, %1, was not chosen, and is only on the host.</source>
        <translation>最佳检查点 %1 未被选择下载，只存在于主机上。</translation>
    </message>
    <message>
        <source>No run on it is watched, so nothing is known of its files.</source>
        <translation>此主机上没有正在查看的实验，因此不了解其文件的情况。</translation>
    </message>
    <message>
        <source>The transfer of %1 has not finished.</source>
        <translation>%1 尚未传输完毕。</translation>
    </message>
    <message>
        <source>Other processes on its devices: %1.</source>
        <translation>设备上还有其他进程：%1。</translation>
    </message>
    <message>
        <source>Not all of its folders could be searched.</source>
        <translation>它的文件夹未能全部搜索。</translation>
    </message>
    <message>
        <source>Looking for other files of its runs…</source>
        <translation>正在查找实验写入的其他文件…</translation>
    </message>
    <message>
        <source>Its runs&apos; folders are too large, or not readable, to be searched whole.</source>
        <translation>实验的文件夹太大或不可读，未能完整查找。</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Smaller files and folders, which the Files tab can download: %1.</source>
        <translation>另有 %1 个较小的文件和文件夹，可在“文件”标签页下载。</translation>
    </message>
    <message>
        <source>Looking for training processes…</source>
        <translation>正在查找训练进程…</translation>
    </message>
    <message>
        <source>It is not watched, and is still running, as process %1: %2</source>
        <translation>它未被查看，仍在运行，进程号为 %1：%2</translation>
    </message>
    <message>
        <source>Checkpoints that were not chosen: %3 (%1 in all; %2)</source>
        <translation>未选择的检查点：%3（共 %1 个，%2）</translation>
    </message>
    <message>
        <source>%1 (files: %2; %3 in all)</source>
        <translation>%1（%2 个文件，共 %3）</translation>
    </message>
    <message>
        <source>Its checkpoints are in %1.</source>
        <translation>其检查点位于 %1。</translation>
    </message>
</context>
<context>
    <name>trainscope::SwitchOffTab</name>
    <message>
        <source>Checks</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Run or host</source>
        <translation>实验或主机</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>检查结果</translation>
    </message>
    <message>
        <source>Shut down…</source>
        <translation>关机…</translation>
    </message>
    <message>
        <source>Shutdown command</source>
        <translation>关机命令</translation>
    </message>
    <message>
        <source>Your command that switches this host off, such as ~/shutdown.sh</source>
        <translation>用来关闭此主机的命令，例如 ~/shutdown.sh</translation>
    </message>
    <message>
        <source>It is safe to switch off.</source>
        <translation>可以放心关机。</translation>
    </message>
    <message>
        <source>It is not certain that it is safe to switch off.</source>
        <translation>还不能确定是否可以关机。</translation>
    </message>
    <message>
        <source>Read the findings below first.</source>
        <translation>请先阅读下面的检查结果。</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Do not switch off yet.</source>
        <translation>请先不要关机。</translation>
    </message>
    <message>
        <source>Something would be lost; see below.</source>
        <translation>现在关机会丢失内容，详见下方。</translation>
    </message>
    <message>
        <source>Safe</source>
        <translation>安全</translation>
    </message>
    <message>
        <source>Unsure</source>
        <translation>不确定</translation>
    </message>
    <message>
        <source>Checking</source>
        <translation>检查中</translation>
    </message>
    <message>
        <source>Not safe</source>
        <translation>不安全</translation>
    </message>
    <message>
        <source>Run this command on %1?</source>
        <translation>在 %1 上执行此命令？</translation>
    </message>
    <message>
        <source>Shut Down</source>
        <translation>关机</translation>
    </message>
    <message>
        <source>Running %1…</source>
        <translation>正在执行 %1…</translation>
    </message>
    <message>
        <source>No training runs there, and all that the watched runs wrote in their folders is on this computer.</source>
        <translation>主机上没有训练在运行，所查看的实验在各自文件夹中写入的内容都已在本机。</translation>
    </message>
    <message>
        <source>Some files are only on the host.</source>
        <translation>有些文件只存在于主机上。</translation>
    </message>
    <message>
        <source>The runs have ended. If the host&apos;s disk is deleted, you lose what is listed below.</source>
        <translation>实验已结束。如果主机的磁盘被删除，下面列出的内容将会丢失。</translation>
    </message>
    <message>
        <source>Only on the host</source>
        <translation>仅在主机上</translation>
    </message>
    <message>
        <source>Download all that is left</source>
        <translation>下载剩余的全部</translation>
    </message>
    <message>
        <source>Download the selected</source>
        <translation>下载所选</translation>
    </message>
    <message>
        <source>Secrets are not saved. Type yours in place of ***.</source>
        <translation>密钥不会被保存。请把 *** 替换为你的密钥。</translation>
    </message>
    <message>
        <source>When everything has ended, fetch and switch off…</source>
        <translation>全部结束后下载并关机…</translation>
    </message>
    <message>
        <source>Price per hour</source>
        <translation>每小时价格</translation>
    </message>
    <message>
        <source>$1.20</source>
        <translation>¥8.5</translation>
    </message>
    <message>
        <source>Write a number, such as 2.5 or $1.20.</source>
        <translation>请填写数字，例如 2.5 或 ¥8.5。</translation>
    </message>
    <message>
        <source>For costs, and an alert when idle</source>
        <translation>用于计算费用，并在空闲时提醒</translation>
    </message>
    <message>
        <source>Type the shutdown command first.</source>
        <translation>请先输入关机命令。</translation>
    </message>
    <message>
        <source>It is armed to fetch and switch off.</source>
        <translation>已启用自动下载并关机。</translation>
    </message>
    <message>
        <source>Disarm</source>
        <translation>取消自动关机</translation>
    </message>
</context>
<context>
    <name>trainscope::TeachDialog</name>
    <message>
        <source>Name This Number</source>
        <translation>为这个数字命名</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>匹配模式</translation>
    </message>
    <message>
        <source>A piece of the line. {value} is this number, {} is any other, and ... is any text.</source>
        <translation>该行的一段。{value} 表示这个数字，{} 表示其他任意数字，... 表示任意文本。</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;It is</source>
        <translation>含义(&amp;I)</translation>
    </message>
    <message>
        <source>P&amp;hase</source>
        <translation>阶段(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Pattern</source>
        <translation>匹配模式(&amp;P)</translation>
    </message>
    <message>
        <source>Save Rule</source>
        <translation>保存规则</translation>
    </message>
    <message>
        <source>what its name suggests</source>
        <translation>根据名称判断</translation>
    </message>
    <message>
        <source>a loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>an accuracy, or another score where higher is better</source>
        <translation>准确率，或其他越高越好的分数</translation>
    </message>
    <message>
        <source>a throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>a learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>the time of one step</source>
        <translation>单步耗时</translation>
    </message>
    <message>
        <source>memory use</source>
        <translation>显存用量</translation>
    </message>
    <message>
        <source>a gradient norm</source>
        <translation>梯度范数</translation>
    </message>
    <message>
        <source>some other metric</source>
        <translation>其他指标</translation>
    </message>
    <message>
        <source>the step counter</source>
        <translation>步数计数</translation>
    </message>
    <message>
        <source>the epoch counter</source>
        <translation>轮次计数</translation>
    </message>
    <message>
        <source>not a metric</source>
        <translation>不是指标</translation>
    </message>
    <message>
        <source>It is</source>
        <translation>含义</translation>
    </message>
    <message>
        <source>as its name suggests</source>
        <translation>根据名称判断</translation>
    </message>
    <message>
        <source>training</source>
        <translation>训练</translation>
    </message>
    <message>
        <source>evaluation</source>
        <translation>评估</translation>
    </message>
    <message>
        <source>The number needs a name.</source>
        <translation>请为这个数字起个名称。</translation>
    </message>
    <message>
        <source>Use any text without braces, colons or quotes.</source>
        <translation>名称中不能含有花括号、冒号或引号。</translation>
    </message>
    <message>
        <source>The pattern does not fit this line.</source>
        <translation>该模式与这一行不匹配。</translation>
    </message>
    <message>
        <source>The pattern fits no line.</source>
        <translation>该模式与任何一行都不匹配。</translation>
    </message>
    <message>
        <source>Matches here: %1 (first %2, last %3). Saving applies it to every run.</source>
        <translation>此处匹配 %1 次（首个值 %2，末个值 %3）。保存后对所有实验生效。</translation>
    </message>
</context>
<context>
    <name>trainscope::ThresholdDialog</name>
    <message>
        <source>You are told once, while Trainscope is running. Write the value as the log prints it.</source>
        <translation>只在 Trainscope 运行期间提醒一次。数值请按日志中的写法填写。</translation>
    </message>
    <message>
        <source>Tell Me When</source>
        <translation>设置提醒</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>%1 · eval</source>
        <translation>%1 · 评估</translation>
    </message>
    <message>
        <source>%1 (now %2)</source>
        <translation>%1（当前 %2）</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>is below</source>
        <translation>低于</translation>
    </message>
    <message>
        <source>is above</source>
        <translation>高于</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>Remove All</source>
        <translation>全部移除</translation>
    </message>
    <message>
        <source>Already waiting for: %1</source>
        <translation>已设置的提醒：%1</translation>
    </message>
    <message>
        <source>Choose a metric, and write a number such as 0.75 or 1e-4.</source>
        <translation>请选择一个指标，并填写 0.75 或 1e-4 这样的数字。</translation>
    </message>
</context>
<context>
    <name>trainscope::Tiles</name>
    <message>
        <source>not in the log</source>
        <translation>日志中没有</translation>
    </message>
    <message>
        <source>%1 · eval</source>
        <translation>%1 · 评估</translation>
    </message>
    <message>
        <source>best %1</source>
        <translation>最佳 %1</translation>
    </message>
    <message>
        <source>best %1 at epoch %2</source>
        <translation>最佳 %1（第 %2 轮）</translation>
    </message>
    <message>
        <source>best %1 at step %2</source>
        <translation>最佳 %1（第 %2 步）</translation>
    </message>
    <message>
        <source>Remaining</source>
        <translation>剩余时间</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>epoch %1 of %2</source>
        <translation>第 %1 轮，共 %2 轮</translation>
    </message>
    <message>
        <source>step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>the log gives no total</source>
        <translation>日志未给出总数</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Enter the batch size…</source>
        <translation>输入批大小…</translation>
    </message>
    <message>
        <source>hidden</source>
        <translation>已隐藏</translation>
    </message>
    <message>
        <source>none since the restart</source>
        <translation>重启后尚无</translation>
    </message>
    <message>
        <source>%1 · running mean</source>
        <translation>%1 · 滑动均值</translation>
    </message>
    <message>
        <source>Remaining · %1</source>
        <translation>剩余 · %1</translation>
    </message>
</context>
<context>
    <name>trainscope::TmuxSource</name>
    <message>
        <source>Its pane has closed.</source>
        <translation>它所在的窗格已关闭。</translation>
    </message>
</context>
<context>
    <name>trainscope::TransferPanel</name>
    <message>
        <source>Transfers</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>What</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>To</source>
        <translation>目标</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Clear finished</source>
        <translation>清除已完成的</translation>
    </message>
    <message>
        <source>Hide the transfers</source>
        <translation>隐藏传输列表</translation>
    </message>
    <message>
        <source>Show or hide the transfers</source>
        <translation>显示或隐藏传输列表</translation>
    </message>
    <message>
        <source>Download a checkpoint, or any file from a host&apos;s Files tab.</source>
        <translation>可以下载检查点，也可以在主机的“文件”标签页中下载任意文件。</translation>
    </message>
    <message>
        <source>%1 in the queue</source>
        <translation>队列中有 %1 项</translation>
    </message>
    <message>
        <source>%1 not copied</source>
        <translation>%1 项未复制</translation>
    </message>
    <message>
        <source>All transfers are done</source>
        <translation>传输已全部完成</translation>
    </message>
</context>
<context>
    <name>trainscope::TransferQueue</name>
    <message>
        <source>Until then, transfers are forgotten when the window closes.</source>
        <translation>在此之前，关闭窗口后传输记录不会保留。</translation>
    </message>
</context>
<context>
    <name>trainscope::Watchman</name>
    <message>
        <source>Nothing is sent to a phone, and no host is switched off.</source>
        <translation>不会向手机发送提醒，也不会关闭任何主机。</translation>
    </message>
    <message>
        <source>This workspace is not saved.</source>
        <translation>此工作区不会保存。</translation>
    </message>
    <message>
        <source>The host has no whole shutdown command.</source>
        <translation>该主机没有完整的关机命令。</translation>
    </message>
    <message>
        <source>Type it, with any secret in place of ***.</source>
        <translation>请输入它，并把 *** 换成实际的密钥。</translation>
    </message>
    <message>
        <source>%1 was left on</source>
        <translation>%1 保持开机</translation>
    </message>
    <message>
        <source>%1 was told to switch off</source>
        <translation>已通知 %1 关机</translation>
    </message>
    <message>
        <source>The switch-off was cancelled.</source>
        <translation>关机已取消。</translation>
    </message>
</context>
<context>
    <name>trainscope::WelcomePage</name>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>From your SSH config</source>
        <translation>来自你的 SSH 配置</translation>
    </message>
    <message>
        <source>ssh -p 2222 user@host</source>
        <translation>ssh -p 2222 user@host</translation>
    </message>
    <message>
        <source>Paste your ssh command</source>
        <translation>粘贴你的 ssh 命令</translation>
    </message>
    <message>
        <source>Open a log file</source>
        <translation>打开日志文件</translation>
    </message>
    <message>
        <source>Find jobs here</source>
        <translation>在本机查找作业</translation>
    </message>
    <message>
        <source>This computer&apos;s processes, and the Kubernetes or Slurm cluster that it is set up for</source>
        <translation>本机的进程，以及本机已配置的 Kubernetes 或 Slurm 集群</translation>
    </message>
    <message>
        <source>Try the demo</source>
        <translation>试用演示</translation>
    </message>
    <message>
        <source>or drop a file here</source>
        <translation>或把文件拖到这里</translation>
    </message>
    <message>
        <source>Paste the new ssh command for %1</source>
        <translation>粘贴 %1 的新 ssh 命令</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Watch a training run on any machine that you can reach with ssh. Nothing is installed there, and your training code stays as it is. A kubectl logs or docker logs command works too, and so does an s3://, obs:// or modelarts:// address.</source>
        <translation>查看任何能用 ssh 连上的机器上的训练。无需在那里安装任何东西，训练代码也不用改。也可以粘贴 kubectl logs 或 docker logs 命令，以及 s3://、obs:// 或 modelarts:// 地址。</translation>
    </message>
    <message>
        <source>From %1</source>
        <translation>来自 %1</translation>
    </message>
    <message>
        <source>From WinSCP and PuTTY</source>
        <translation>来自 WinSCP 和 PuTTY</translation>
    </message>
    <message>
        <source>From your SSH config, WinSCP and PuTTY</source>
        <translation>来自你的 SSH 配置、WinSCP 和 PuTTY</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>还有 %1 个</translation>
    </message>
    <message>
        <source>Enter keys…</source>
        <translation>输入密钥…</translation>
    </message>
</context>
<context>
    <name>trainscope::Workspace</name>
    <message>
        <source>This computer</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>A workspace holds %1 runs at most, so not all of %2 were added. Remove some runs, or open another workspace with --workspace.</source>
        <translation>一个工作区最多容纳 %1 个实验，因此 %2 未全部添加。请移除一些实验，或用 --workspace 打开另一个工作区。</translation>
    </message>
    <message>
        <source>Charts draw %1 runs, so further ones come unticked. The Compare tab has them all.</source>
        <translation>图表最多绘制 %1 个实验，因此其余实验默认不勾选。“对比”页中有全部实验。</translation>
    </message>
</context>
<context>
    <name>trainscope::WorkspaceLock</name>
    <message>
        <source>Cannot create %1.</source>
        <translation>无法创建 %1。</translation>
    </message>
    <message>
        <source>Free some space on this computer&apos;s disk, or check the folder&apos;s permissions, and start again.</source>
        <translation>请清理本机磁盘空间或检查文件夹的权限，然后重新启动。</translation>
    </message>
    <message>
        <source>Trainscope on the computer %1 has this workspace open.</source>
        <translation>计算机 %1 上的 Trainscope 已打开此工作区。</translation>
    </message>
    <message>
        <source>Close it there. If that computer is off, start again in %1 minutes.</source>
        <translation>请在那台计算机上关闭它。如果那台计算机已关机，请在 %1 分钟后重新启动。</translation>
    </message>
    <message>
        <source>Another Trainscope window has this workspace open.</source>
        <translation>另一个 Trainscope 窗口已打开此工作区。</translation>
    </message>
    <message>
        <source>Use that window, or close it and start again.</source>
        <translation>请使用那个窗口，或将其关闭后重新启动。</translation>
    </message>
    <message>
        <source>Another Trainscope window has taken over this workspace.</source>
        <translation>另一个 Trainscope 窗口已接管此工作区。</translation>
    </message>
    <message>
        <source>Close this one.</source>
        <translation>请关闭此窗口。</translation>
    </message>
</context>
<context>
    <name>trainscope::WorkspaceStore</name>
    <message>
        <source>Nothing that you do in this window is saved.</source>
        <translation>在此窗口中所做的操作都不会保存。</translation>
    </message>
</context>
<context>
    <name>trainscope::ZoomView</name>
    <message>
        <source>Plus and minus zoom, in Y with Ctrl. Shift with the arrows pans, and Home shows all. The arrows move the crosshair, and Enter opens its line.</source>
        <translation>加号和减号缩放，按住 Ctrl 则沿 Y 轴缩放。Shift 加方向键平移，Home 显示全部。方向键移动十字线，Enter 打开对应的行。</translation>
    </message>
</context>
</TS>
