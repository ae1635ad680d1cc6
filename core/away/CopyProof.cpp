#include "core/away/CopyProof.h"

namespace trainscope {

CopyProof::CopyProof(Host &host, QList<CopyRequest> downloads, Reply<void> reply)
    : m_host(host)
    , m_left(std::move(downloads))
    , m_reply(std::move(reply))
{
    proveNext();
}

void CopyProof::proveNext()
{
    if (m_left.isEmpty())
        return m_reply.post({});

    // A download that finds its files in place compares them.
    CopyRequest request = m_left.takeFirst();
    request.verifies = true;
    request.replaces = false;
    m_transfer = std::make_unique<Transfer>(Transfer::Record{.request = request});
    m_transfer->start(m_host);
    const auto conclude = [this] {
        if (const Result<> proven = judge(); !proven)
            m_reply.post(proven);
        else
            proveNext();
    };
    connect(m_transfer.get(), &Transfer::stateChanged, this, conclude, Qt::QueuedConnection);
}

Result<> CopyProof::judge() const
{
    const Transfer::Record &record = m_transfer->record();
    if (record.error)
        return fail(*record.error);
    if (!record.receipt.conflicts.isEmpty())
        return fail(tr("%1 is not the same as the host's file.").arg(record.receipt.conflicts.front()), {});
    if (!record.receipt.isHashed)
        return fail(tr("The host has no tool for SHA-256, so the downloads cannot be verified."), {});
    return {};
}

} // namespace trainscope
