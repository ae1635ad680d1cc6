#pragma once

#include "core/cloud/CloudHost.h"

#include <QJsonObject>

namespace trainscope {

/// The training jobs' API of ModelArts, for one project. Main thread.
class ModelArtsHost : public CloudHost
{
    Q_OBJECT

public:
    ModelArtsHost(const CloudPlace &place, const Options &options);

    /// `path` follows the project's id. With a `body`, it is a POST.
    void ask(const QString &path, const QJsonObject &body, const Reply<QJsonObject> &reply);
    /// Reads from a link that the API has handed out, which carries its own right and gets no keys. Yields fewer bytes
    /// at the end.
    void readLink(const QUrl &link, ByteRange range, const Reply<QByteArray> &reply);

protected:
    void signIn(CloudKeys &keys, const Reply<void> &reply) override;

private:
    void findProject(CloudKeys &keys, const Reply<void> &reply);
    /// The error is of the kind Refused where it concerns the keys.
    void send(HttpCall call, const Reply<QJsonObject> &reply);
    HttpCall callFor(const QString &path, const QJsonObject &body) const;

    QUrl m_endpoint;
};

} // namespace trainscope
