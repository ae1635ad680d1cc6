#pragma once

#include "tests/support/Testing.h"
#include "tests/support/WebServer.h"

#include <QJsonObject>

namespace trainscope::test {

/// Stands in for ModelArts in the region "test-1" and for the OBS bucket "runs", as Huawei's SDK describes them. While
/// it lives, the usual variables lead to it.
class HuaweiCloud : public WebServer
{
public:
    /// In place of 5 MB.
    static constexpr qsizetype PreviewBytes = 2000;

    struct Job
    {
        QString name;
        QString phase = "Running";
        QByteArrayList logs; ///< Of each worker.
        QJsonObject status;  ///< Further fields.
    };

    QMap<QString, Job> jobs; ///< By id.
    QMap<QString, QByteArray> objects;
    QList<Request> requests;
    /// While it has a status, it answers each request whose path ends with `refusedPath`.
    Answer refusal{0};
    QString refusedPath;
    /// As a parallel file system may, it answers each marker with the first page.
    bool repeatsPages = false;

private:
    Answer answer(const Request &request) override;
    Answer answerForJobs(const Request &request) const;
    Answer answerForStorage(const Request &request) const;
    Answer listing(const QUrl &url) const;
    QJsonObject describe(const QString &id) const;

    ScopedVariable m_accessKey{"HUAWEICLOUD_SDK_AK", "AccessKey"};
    ScopedVariable m_secretKey{"HUAWEICLOUD_SDK_SK", "SecretKey"};
    ScopedVariable m_project{"HUAWEICLOUD_SDK_PROJECT_ID", "p1"};
    ScopedVariable m_api{"HUAWEICLOUD_SDK_REGION_MODELARTS_TEST_1", endpoint()};
    ScopedVariable m_storage{"OBS_ENDPOINT", endpoint()};
};

} // namespace trainscope::test
