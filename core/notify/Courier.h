#pragma once

#include "core/base/Reply.h"
#include "core/notify/Webhook.h"

class QNetworkAccessManager;

namespace trainscope {

/// Posts a message once, through the system's proxy if it has one. It follows no redirection. Main thread.
class Courier : public QObject
{
    Q_OBJECT

public:
    /// The reply always holds a verdict.
    void post(const Webhook &hook, const Message &message, const Reply<Webhook::Verdict> &reply);

private:
    QNetworkAccessManager *m_network = nullptr; ///< Made at its first use, since that loads TLS.
};

} // namespace trainscope
