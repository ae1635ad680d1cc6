#include "tests/benchmarks/Benchmarks.h"
#include "tests/support/Minio.h"
#include "tests/support/Relay.h"

#include <QDir>

namespace trainscope::test {

using namespace std::chrono_literals;

void benchmarkStorage()
{
    constexpr qsizetype Mib = 1 << 20;
    const Minio minio;
    Relay far(minio.port(), 100ms);
    far.limitEachConnection(10 * Mib);
    minio.putInParts("parts.pt", randomBytes(300 * Mib, 1));
    minio.put("whole.pt", randomBytes(300 * Mib, 1));

    const QTemporaryDir folder;
    const QString out = folder.filePath("out");
    const auto clear = [&out] {
        QDir(out).removeRecursively();
        QDir().mkpath(out);
    };
    const auto compare = [&](const QString &what, int port, const QString &key, double aim) {
        const MinioVariables variables(port);
        const QStringList options =
            Minio::curlOptions() + QStringList{"-o", out + "/copy", Minio::endpointAt(port) + "/runs/" + key};
        const Cost curl = costOf("curl", options, clear, port == far.port() ? 1 : 3);
        const Cost ours = costOf(trainscopePath(), {"get", "s3://runs/" + key, out}, clear);
        const double ratio = curl.seconds / ours.seconds;
        printFigure(what + ", curl", fixed(curl.seconds, 2) + " s");
        printFigure(what,
                    QStringLiteral("%1 s, %2 times, %3 MiB")
                        .arg(fixed(ours.seconds, 2), fixed(ratio, 2), fixed(ours.peakMib, 0)),
                    "at least " + fixed(aim), ratio >= aim);
    };
    compare("300 MiB, no delay", minio.port(), "parts.pt", 1);
    compare("the same, with its MD5", minio.port(), "whole.pt", 1);
    compare("300 MiB, 100 ms", far.port(), "parts.pt", 3);
}

} // namespace trainscope::test
