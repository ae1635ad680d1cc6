#include "core/devices/DeviceHistory.h"
#include "core/devices/Probe.h"
#include "core/devices/Vendor.h"
#include "core/runs/Advice.h"
#include "tests/support/Testing.h"

namespace trainscope::test {

class DevicesTest : public QObject
{
    Q_OBJECT

    static QString describe(const Reading &reading)
    {
        const auto text = [](Figure figure) { return figure ? QString::number(*figure) : QStringLiteral("?"); };
        QStringList parts;
        for (const Device &device : reading.devices) {
            parts += QStringList{reading.label(device),
                                 device.name,
                                 text(device.usedMib),
                                 text(device.totalMib),
                                 text(device.utilizationPercent),
                                 text(device.temperatureCelsius),
                                 text(device.powerWatts)}
                         .join(u',');
            for (const DeviceSlice &slice : device.slices)
                parts += "slice " + text(slice.usedMib) + u'/' + text(slice.totalMib);
        }
        for (const DeviceProcess &process : reading.processes)
            parts += QStringLiteral("%1 on %2: %3").arg(process.pid).arg(process.device).arg(text(process.memoryMib));
        return parts.join("; ") + reading.error;
    }

private slots:
    void readsEachTool_data()
    {
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("expected");
        QTest::newRow("NVIDIA queries")
            << R"(index, uuid, name, memory.used [MiB], memory.total [MiB], utilization.gpu [%], temperature.gpu, power.draw [W]
0, GPU-a, Model X, 900 MiB, 8000 MiB, [Not Supported], 50, 61.5 W
gpu_uuid, pid, process_name, used_gpu_memory [MiB]
GPU-a, 77, /opt/a, b/python, 850 MiB)"
            << "GPU 0,Model X,900,8000,?,50,61.5; 77 on 0: 850";
        QTest::newRow("NVIDIA table with MIG")
            << R"(| Fan Temp Perf Pwr:Usage/Cap | Memory-Usage | GPU-Util Compute M. |
|  1  Model Y 80GB     On | 00000000:01:00.0 Off | On |
| 30%  40C  P0  N/A / 300W |  N/A | N/A  Default |
| MIG devices: |
|  1   2   0   0 | 500MiB / 9000MiB | 14 0 | 1 0 |
|                |   0MiB / 4000MiB |      |     |
| Processes: |
|  1   2   0   4321   C+G   my app 2.exe    N/A |)"
            << "GPU 1,Model Y 80GB,?,?,?,40,?; slice 500/9000; 4321 on 1: ?";
        QTest::newRow("Ascend with HBM and two chips")
            << R"(| NPU Name | Health | Power(W) Temp(C) Hugepages-Usage(page)|
| Chip Phy-ID | Bus-Id | AICore(%) Memory-Usage(MB) HBM-Usage(MB) |
| 5  910X | OK | 150.5  40  9 / 9 |
| 0  10 | 0000:01:00.0 | 7  100 / 15000  3000 / 65536 |
| 5  910X | OK | -  41  0 / 0 |
| 1  11 | 0000:02:00.0 | 80  0 / 0  60000/ 65536 |
| NPU Chip | Process id | Process name | Process memory(MB) | Process id in container |
| 5  1 | 999 | python | 57000 | 12 |)"
            << "NPU 0,910X,3000,65536,7,40,150.5; NPU 1,910X,60000,65536,80,41,?; 999 on 1: 57000";
        QTest::newRow("Ascend without HBM") << "| NPU Name | Health | Power(W) Temp(C) |\r\n| 1792 310P3 | OK | NA 35 "
                                               "0 / 0 |\r\n| 0 0 | NA | 0 1500 / 44000 |\r\n"
                                            << "NPU 0,310P3,1500,44000,0,35,?";
        QTest::newRow("rocm-smi")
            << "WARNING: old driver\n"
               R"x({"card1": {"Card Series": "Z", "VRAM Total Memory (B)": "2097152", "VRAM Total Used Memory (B)": "1048576",
            "GPU use (%)": "5", "Temperature (Sensor edge) (C)": "N/A", "Temperature (Sensor junction) (C)": "44.0"}, "system": {}})x"
            << "GPU 1,Z,1,2,5,44,?";
        QTest::newRow("amd-smi")
            << R"({"gpu_data": [{"gpu": 0, "usage": "N/A", "power": {"socket_power": {"value": 9, "unit": "W"}},
            "mem_usage": {"total_vram": {"value": 8000}, "used_vram": {"value": "N/A"}}}]})"
            << "GPU 0,,?,8000,?,?,9";
        QTest::newRow("cnmon") << R"(| CNMON v5.1   Driver v5.1 |
| 2   /   MLU-Z   v1.0.1 | 0000:01:00.0 | 64%   N/A |
| 30%   51C   190 W/ 250 W | 9000 MiB/ 24000 MiB | N/A  Default |
| Processes: |
| 2   /   4242   python train.py   8800 MiB |)"
                               << "MLU 2,MLU-Z,9000,24000,64,51,190; 4242 on 2: 8800";
        QTest::newRow("hl-smi") << R"(| HL-SMI Version: hl-1.0 |
| 1  HL-Z   N/A | 0000:01:00.0  N/A | 0 |
| N/A  39C  N/A  210W / 600W | 768MiB / 98304MiB | 7%  N/A|)"
                                << "HPU 1,HL-Z,768,98304,7,39,210";
        QTest::newRow("ixsmi") << R"(| IX-ML: 4.0  Driver Version: 4.0 |
| 0  Iluvatar Z | 00000000:01:00.0 | 1500MHz 1600MHz |
| 20%  44C  P0  N/A / 350W | 100MiB / 32768MiB | 91%  Default |)"
                               << "GPU 0,Iluvatar Z,100,32768,91,44,?";
        QTest::newRow("mx-smi") << R"(| MX-SMI 2.0  Kernel Mode Driver Version: 2.0 |
| 3  MXZ | 0000:01:00.0 | 55% |
| 47C  120W | 4000/65536 MiB | |)"
                                << "GPU 3,MXZ,4000,65536,55,47,120";
        QTest::newRow("mthreads-gmi") << R"(  mthreads-gmi:1.0  Driver Version:1.0
1  MTT Z  |00000000:01:00.0 |12%  300MiB(49152MiB)
   Physical |16x(16x) |58C  YES)"
                                      << "GPU 1,MTT Z,300,49152,12,58,?";
        QTest::newRow("xpu-smi") << R"(| Intel XPU-SMI v2.0  Driver: 1 |
| 0  Intel(R) Z  Off | 0000:01:00.0 Off | Disabled |
| N/A  33C  40W / 190W | 500MiB / 12000MiB | 3%  Default |)"
                                 << "GPU 0,Intel(R) Z,500,12000,3,33,40";
        QTest::newRow("hy-smi")
            << "HCU Temp AvgPwr Perf PwrCap VRAM% HCU% Mode\n4 60.0C 300.0W auto 400.0W 80% 97% Normal\n"
            << "DCU 4,,?,?,97,60,300";
        QTest::newRow("tegrastats")
            << "RAM 3000/7000MB (lfb 1x4MB) GR3D_FREQ 45%@600 GPU@51.5C VDD_GPU_SOC 2500mW/2000mW\n"
            << "GPU 0,,3000,7000,45,51.5,2.5";
        QTest::newRow("tpu-info") << "│ /dev/accel0 │ TPU v4 chip │ 1 │ 77 │\n│ 0 │ 2.00 GiB / 32.00 GiB │ 50.00% │\n"
                                  << "TPU 0,TPU v4,2048,32768,50,?,?; 77 on 0: ?";
        QTest::newRow("a failure") << "Failed to initialize\nthe driver\n" << "Failed to initialize the driver";
    }

    void readsEachTool()
    {
        QFETCH(QString, output);
        QTEST(describe(readSavedOutput(output)), "expected");
    }

    void choosesFreeDevices()
    {
        const Reading reading =
            readSavedOutput("index, memory.used, memory.total, utilization.gpu\n0, 5, 8000, 0\n1, 7000, 80000, 0\n"
                            "2, [N/A], [N/A], 0\n3, 5, 80000, 0\n4, 5, 80000, 99\n");
        QCOMPARE(reading.freeDevicesLine(1), "CUDA_VISIBLE_DEVICES=3");
        QCOMPARE(reading.freeDevicesLine(2), "CUDA_VISIBLE_DEVICES=0,3");
        QCOMPARE(reading.freeDevicesLine(3), "");
    }

    void onlySoundAndIdleDevicesAreOffered_data()
    {
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("faults");
        const QString query = "index, uuid, name, memory.used, memory.total, utilization.gpu, temperature.gpu, "
                              "ecc.errors.uncorrected.volatile.total\n";
        const QString table = "| Fan Temp Perf Pwr:Usage/Cap | Memory-Usage | GPU-Util Compute M. |\n";
        const auto gpu = [](int index, const char *name, const char *fan, const char *memory) {
            return QStringLiteral("| %1  %2  On | 0:01:00.0 Off | 0 |\n| %3 40C P0 9W / 300W | %4 | 0% Default |\n")
                .arg(QString::number(index), QLatin1StringView(name), QLatin1StringView(fan),
                     QLatin1StringView(memory));
        };
        const QString npus = "| NPU ID | Name | Health | Power(W) Temp(C) |\n";
        const auto npu = [](int id, const char *health, int usedMib) {
            return QStringLiteral("| %1 | Ascend950PR | %2 | 200.0 50 0 / 0 |\n| | | NA | 0 0 / 0 %3 / 131072 |\n")
                .arg(QString::number(id), QLatin1StringView(health), QString::number(usedMib));
        };
        const auto amd = [](const char *first, const char *second) {
            return QStringLiteral(
                       R"x({"card0": {"VRAM Total Used Memory (B)": "0", %1}, "card1": {"VRAM Total Used Memory (B)": "9999999999", %2}})x")
                .arg(QLatin1StringView(first), QLatin1StringView(second));
        };

        QTest::newRow("errors")
            << query
                   + "0, GPU-a0, X, 0, 80, [N/A], [GPU requires reset], 0\n1, GPU-a1, X, 0, 80, 0, 30, 2\n"
                     "2, GPU-a2, X, 0, 80, 0, 30, [N/A]\n"
            << "CUDA_VISIBLE_DEVICES=GPU-a2" << "0 GPU requires reset, 1 Uncorrected ECC errors";
        QTest::newRow("off the bus") << "Unable to determine the device handle for GPU1: 0000:C1:00.0: Unknown Error\n"
                                            + query + "0, GPU-a0, X, 0, 80, 0, 30, 0\n2, GPU-a2, X, 0, 80, 0, 30, 0\n"
                                     << "CUDA_VISIBLE_DEVICES=GPU-a0,GPU-a2" << "1 Not on the bus (Unknown Error)";
        QTest::newRow("numbers after a fault")
            << table + gpu(0, "X", "30%", "0MiB / 80MiB") + gpu(1, "X", "ERR!", "0MiB / 80MiB")
                   + gpu(2, "X", "30%", "0MiB / 80MiB")
            << "CUDA_VISIBLE_DEVICES=0" << "1 ERR!";
        QTest::newRow("mixed models") << table + gpu(0, "Slow", "30%", "0MiB / 80MiB")
                                             + gpu(1, "Fast", "30%", "9000MiB / 9999MiB")
                                      << "CUDA_DEVICE_ORDER=PCI_BUS_ID CUDA_VISIBLE_DEVICES=0" << "";
        const QString spark =
            table + gpu(0, "NVIDIA GB10", "N/A", "Not Supported") + "| Processes: |\n| 0 N/A N/A 7 G Xorg 400MiB |\n";
        QTest::newRow("shared memory") << spark << "CUDA_VISIBLE_DEVICES=0" << "";
        QTest::newRow("shared memory in use") << spark + "| 0 N/A N/A 8 C python N/A |\n" << "" << "";
        QTest::newRow("Ascend 950") << npus + npu(4, "Critical", 5240) + npu(5, "OK", 5240) + npu(6, "OK", 20'000)
                                    << "ASCEND_RT_VISIBLE_DEVICES=1" << "0 Critical";
        const auto gaudi = [](int index, int errors) {
            return QStringLiteral("| %1 HL-Z N/A | 0:01:00.0 N/A | %2 |\n| N/A 39C N/A 90W / 600W | 768MiB / 98304MiB "
                                  "| 0% N/A |\n")
                .arg(index)
                .arg(errors);
        };
        QTest::newRow("Gaudi's errors") << "| HL-SMI Version: 1 |\n| AIP Name | Bus-Id | Volatile Uncorr. ECC |\n"
                                               + gaudi(0, 3) + gaudi(1, 0)
                                        << "HABANA_VISIBLE_DEVICES=1" << "0 Uncorrected ECC errors";
        QTest::newRow("memory as a share") << "DCU Temp AvgPwr VRAM% DCU%\n0 40.0C 90.0W 76% 0%\n1 40.0C 90.0W 0% 0%\n"
                                           << "HIP_VISIBLE_DEVICES=1" << "";
        QTest::newRow("AMD by UUID") << amd(R"("Unique ID": "0xabc")", R"("Unique ID": "0xdef")")
                                     << "ROCR_VISIBLE_DEVICES=GPU-0000000000000abc" << "";
        QTest::newRow("AMD by node") << amd(R"("Node ID": "9")", R"("Node ID": "2")") << "HIP_VISIBLE_DEVICES=1" << "";
        QTest::newRow("AMD in an unknown order") << amd(R"("a": 1)", R"("a": 1)") << "" << "";
    }

    void onlySoundAndIdleDevicesAreOffered()
    {
        QFETCH(QString, output);
        const Reading reading = readSavedOutput(output);
        QVERIFY(!reading.devices.isEmpty());
        QTEST(reading.freeDevicesLine(int(reading.freeDevices().size())), "line");
        QStringList faults;
        for (const Device &device : reading.devices) {
            if (device.isHealthy == false)
                faults += QString::number(device.index) + u' ' + device.fault;
        }
        QTEST(faults.join(", "), "faults");
    }

    void namesKeepTheirCommasAndNoPidIsMadeUp()
    {
        const Reading reading =
            readSavedOutput("index, uuid, name, memory.used, memory.total\n0, GPU-a, T4, 16 GB, 5, 8000\n"
                            "gpu_uuid, pid, process_name, used_memory\nGPU-a, 7, run a, b, 850 MiB\n"
                            "GPU-a, [Not Supported], [Not Supported], [Not Supported]\n");
        QCOMPARE(describe(reading), "GPU 0,T4, 16 GB,5,8000,?,?,?; 7 on 0: 850");
        QCOMPARE(reading.processes.front().name, "run a, b");
    }

    void aGpuWithoutMemoryOfItsOwnShowsTheHosts()
    {
        probe::CpuClock clock;
        const QString output = "@@ nvidia-smi\nindex, name, memory.used, memory.total\n0, NVIDIA GB10, [N/A], [N/A]\n"
                               "@@ load\n/proc/meminfo:MemTotal: 4096 kB\n/proc/meminfo:MemAvailable: 3072 kB\n";
        QCOMPARE(probe::parseReading(output, {}, clock).devices.front().freeMib(), 3.0);
    }

    void respectsContainerLimits()
    {
        const auto output = [](int seconds, int busySeconds) {
            return QStringLiteral("@@ load\n/nproc:96\n/nproc-all:96\n/proc/stat:cpu  1 0 0 %1000\n/proc/uptime:%1 "
                                  "9\n/proc/meminfo:MemTotal: 999999999 kB\n"
                                  "/c/cpu.max:400000 100000\n/c/cpu.stat:usage_usec "
                                  "%2\n/c/memory.max:8589934592\n/c/memory.current:3221225472\n"
                                  "/c/memory.stat:inactive_file 1073741824\n")
                .replace("%1000", QString::number(seconds * 1000))
                .arg(seconds)
                .arg(busySeconds * qint64(1'000'000));
        };
        probe::CpuClock clock;
        QCOMPARE(probe::parseReading(output(100, 50), {}, clock).load.cpuPercent, std::nullopt);
        const HostLoad load = probe::parseReading(output(102, 56), {}, clock).load;
        QCOMPARE(load.cores, 4.0);
        QCOMPARE(load.cpuPercent, 75.0);
        QCOMPARE(load.ramUsedMib, 2048.0);
        QCOMPARE(load.ramTotalMib, 8192.0);
    }

    void neverGuessesAProcessInAContainer()
    {
        const QString output = "@@ 7 user\nme\n@@ 7 files\n1 -> /a.log\n3 -> /dev/nvidia0\n@@ 8 user\nstranger\n@@ 8 "
                               "files\n1 -> /a.log.old\n@@ run 0\n/a.log\n@@ namespace\n";
        const probe::Details contained = probe::parseDetails(output + "pid:[4026532999]", {"~/a.log"});
        QCOMPARE(contained.processes.keys(), QList<qint64>{7});
        QCOMPARE(contained.processes[7].runPaths, QStringList{"~/a.log"});
        const probe::Details bare = probe::parseDetails(output + "pid:[4026531836]", {"~/a.log"});
        QCOMPARE(bare.processes[8].user, "stranger");
        QCOMPARE(bare.processes[8].runPaths, QStringList());
    }

    void historyIsBoundedAndKeepsPeaks()
    {
        DeviceHistory history;
        for (qint64 time = 0; time < 2 * DeviceHistory::KeptSeconds; time += 2)
            history.add({.devices = {{.usedMib = time == 100'004 ? 999 : 10}}, .time = time});
        const QTemporaryDir folder;
        QVERIFY(history.save(folder.filePath("h")));
        const auto samples = DeviceHistory::load(folder.filePath("h"))->devices().at(0);
        QVERIFY(samples.size()
                <= DeviceHistory::KeptSeconds / DeviceHistory::MergedSeconds + DeviceHistory::RecentSamples);
        QCOMPARE(std::ranges::max(samples, {}, &DeviceHistory::Sample::usedMib).usedMib, 999.0F);
        QVERIFY(std::isnan(samples.back().utilizationPercent));
        VERIFY_HAS(
            errorText(DeviceHistory::load(writeFile(folder.filePath("h"), readFile(folder.filePath("h")).left(50)))),
            "damaged");

        const Result<DeviceHistory> released = DeviceHistory::load(fixturePath("format1/mirrors/fixture/h1.devices"));
        QCOMPARE(released->devices().at(0).back().usedMib, 2048.0F);
        QCOMPARE(released->peakOf("/a")->mib, 1024.0);
    }

    void headroomIsCautious()
    {
        // 10,000 MiB fixed and 100 an example: 32,000 less a tenth holds 188.
        QCOMPARE(cautiousBatchSize({64, 16'400}, {}, 32'000), 112);
        QCOMPARE(cautiousBatchSize({64, 16'400}, MemoryPoint{96, 19'600}, 32'000), 184);
        QCOMPARE(cautiousBatchSize({64, 16'400}, MemoryPoint{96, 16'400}, 32'000), 112);
        QCOMPARE(cautiousBatchSize({4, 1'000}, {}, 80'000), 8);
        QCOMPARE(cautiousBatchSize({64, 31'000}, {}, 32'000), 56);
    }

    void theCommandPrintsTheDocumentedFields()
    {
        const QTemporaryDir folder;
        const QString saved =
            writeFile(folder.filePath("out"), "index, name, memory.used, memory.total\n0, X, 5, 8000\n");
        const QString json =
            QString::fromUtf8(runProgram(trainscopePath(), {"devices", "--from", saved, "--format", "json"}).output);
        for (const QString &field : QStringList{"\"memory_used_mib\": 5", "\"memory_total_mib\": 8000",
                                                "\"power_w\": null", "\"healthy\": true", "\"error\": null"})
            VERIFY_HAS(json, field);
        QCOMPARE(runProgram(trainscopePath(), {"devices", "--from", saved, "--free", "1"}).output,
                 "CUDA_VISIBLE_DEVICES=0\n");
        QCOMPARE(runProgram(trainscopePath(), {"devices", "--from", saved, "--free", "2"}).status, 1);
        QCOMPARE(runProgram(trainscopePath(), {"devices", "--free", "x"}).status, 2);
    }
};

TRAINSCOPE_TEST(DevicesTest)

} // namespace trainscope::test

#include "DevicesTest.moc"
