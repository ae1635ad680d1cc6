#pragma once

#include "core/transfers/Transfer.h"

namespace trainscope {

/// Compares downloads that have ended with the host's files once more, byte for byte by SHA-256. Main thread.
class CopyProof : public QObject
{
    Q_OBJECT

public:
    /// The reply fails at the first download that is not proven.
    CopyProof(Host &host, QList<CopyRequest> downloads, Reply<void> reply);

private:
    void proveNext();
    Result<> judge() const;

    Host &m_host;
    QList<CopyRequest> m_left;
    Reply<void> m_reply;
    std::unique_ptr<Transfer> m_transfer;
};

} // namespace trainscope
