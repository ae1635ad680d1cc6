#pragma once

#include "tests/support/Testing.h"

#include <QProcess>

namespace trainscope::test {

/// The real MinIO on a loopback port, with the bucket "runs". `curl` fills it.
class Minio
{
public:
    static constexpr char AccessKey[] = "tester";
    static constexpr char SecretKey[] = "correct/horse+battery";

    Minio();
    ~Minio();
    Q_DISABLE_COPY_MOVE(Minio)

    int port() const { return m_port; }
    static QString endpointAt(int port) { return "http://127.0.0.1:" + QString::number(port); }
    /// The options with which `curl` signs.
    static QStringList curlOptions();

    void put(const QString &key, const QByteArray &content) const;
    /// Its ETag is then no checksum.
    void putInParts(const QString &key, const QByteArray &content) const;
    /// Objects whose keys end with the numbers from 1 to `count`.
    void putMany(const QString &prefix, int count) const;

private:
    QByteArray request(const QString &method, const QString &target, const QByteArray &body = {}) const;

    QTemporaryDir m_folder;
    QProcess m_process;
    int m_port;
};

/// Sets the usual variables to the server's keys, and to the endpoint on that port.
struct MinioVariables
{
    explicit MinioVariables(int port)
        : endpoint("AWS_ENDPOINT_URL", Minio::endpointAt(port))
    {}

    ScopedVariable endpoint;
    ScopedVariable accessKey{"AWS_ACCESS_KEY_ID", Minio::AccessKey};
    ScopedVariable secretKey{"AWS_SECRET_ACCESS_KEY", Minio::SecretKey};
};

} // namespace trainscope::test
