#include "tests/support/Minio.h"

#include "tests/support/SshServer.h"

#include <QUrl>

namespace trainscope::test {

namespace {

QString targetOf(const QString &key)
{
    return u'/' + QString::fromLatin1(QUrl::toPercentEncoding(key, "/"));
}

} // namespace

Minio::Minio()
    : m_port(freePort())
{
    m_process.setEnvironment({"HOME=" + m_folder.path(), "MINIO_ROOT_USER=" + QString(AccessKey),
                              "MINIO_ROOT_PASSWORD=" + QString(SecretKey), "MINIO_UPDATE=off", "MINIO_BROWSER=off"});
    m_process.start(
        unpackedPath("../minio/bin/minio"),
        {"server", "--quiet", "--address", "127.0.0.1:" + QString::number(m_port), m_folder.filePath("data")});
    const QStringList makeBucket = curlOptions() + QStringList{"-X", "PUT", endpointAt(m_port) + "/runs"};
    if (!QTest::qWaitFor([&makeBucket] { return runProgram("curl", makeBucket).status == 0; }, Patience))
        qFatal("MinIO did not start: %s", m_process.readAllStandardError().constData());
}

Minio::~Minio()
{
    m_process.kill();
    m_process.waitForFinished();
}

QStringList Minio::curlOptions()
{
    return {"--silent",
            "--show-error",
            "--fail",
            "--noproxy",
            "*",
            "--aws-sigv4",
            "aws:amz:us-east-1:s3",
            "--user",
            QString(AccessKey) + u':' + SecretKey,
            "--header",
            "x-amz-content-sha256: UNSIGNED-PAYLOAD"};
}

QByteArray Minio::request(const QString &method, const QString &target, const QByteArray &body) const
{
    const ProgramResult result = runProgram(
        "curl",
        curlOptions()
            + QStringList{"--include", "-X", method, "--data-binary", u'@' + writeFile(m_folder.filePath("body"), body),
                          "--header", "Content-Type: application/octet-stream", endpointAt(m_port) + "/runs" + target});
    if (result.status != 0)
        qFatal("MinIO refused %s: %s", qPrintable(target), qPrintable(result.errors));
    return result.output;
}

void Minio::put(const QString &key, const QByteArray &content) const
{
    request("PUT", targetOf(key), content);
}

void Minio::putInParts(const QString &key, const QByteArray &content) const
{
    const QString opened = QString::fromLatin1(request("POST", targetOf(key) + "?uploads="));
    const QString upload = "uploadId=" + opened.section("<UploadId>", 1).section(u'<', 0, 0);
    const QString stored = QString::fromLatin1(request("PUT", targetOf(key) + "?partNumber=1&" + upload, content));
    request("POST", targetOf(key) + u'?' + upload,
            "<CompleteMultipartUpload><Part><PartNumber>1</PartNumber><ETag>" + stored.section(u'"', 1, 1).toLatin1()
                + "</ETag></Part></CompleteMultipartUpload>");
}

void Minio::putMany(const QString &prefix, int count) const
{
    request("PUT", targetOf(prefix) + "[1-" + QString::number(count) + u']', "x");
}

} // namespace trainscope::test
