#include "core/transfers/TransferQueue.h"

#include "core/transfers/TransferFile.h"

#include <QFileInfo>
#include <QSet>

#include <algorithm>

namespace trainscope {

using namespace std::chrono_literals;
using State = Transfer::State;

TransferQueue::TransferQueue(QString path, std::chrono::milliseconds firstRetry)
    : m_path(std::move(path))
    , m_firstRetry(firstRetry)
{
    m_advance.setSingleShot(true);
    m_save.setSingleShot(true);
    m_save.setInterval(100ms);
    connect(&m_advance, &QTimer::timeout, this, &TransferQueue::advance);
    connect(&m_save, &QTimer::timeout, this, &TransferQueue::save);

    if (!QFileInfo::exists(m_path))
        return;
    const Result<QList<Transfer::Record>> records = transferFile::load(m_path);
    for (const Transfer::Record &record : records.value_or(QList<Transfer::Record>()))
        insert(record);
    if (!records) {
        m_problem = records.error();
        m_problem->remedy += u' ' + tr("Until then, transfers are forgotten when the window closes.");
        m_path.clear();
    }
}

TransferQueue::~TransferQueue()
{
    if (m_save.isActive() || !m_transfers.empty())
        save();
    m_strand.drain(3s);
}

void TransferQueue::addHost(const QString &id, Host &host)
{
    m_hosts.insert(id, &host);
    connect(&host, &Host::statusChanged, this, [this] {
        m_advance.start(0);
        emit progressed();
    });
    m_advance.start(0);
}

void TransferQueue::removeHost(const QString &id)
{
    m_hosts.remove(id);
    forgetOtherHosts();
}

void TransferQueue::forgetOtherHosts()
{
    if (std::erase_if(m_transfers,
                      [this](const auto &transfer) { return !m_hosts.contains(transfer->record().hostId); })
        > 0)
        noteChange();
}

Transfer &TransferQueue::add(const QString &hostId, const QString &title, const CopyRequest &request)
{
    const auto isSame = [&](const std::unique_ptr<Transfer> &transfer) {
        CopyRequest earlier = transfer->record().request;
        earlier.replaces = request.replaces;
        return transfer->record().hostId == hostId && earlier == request
               && (transfer->record().isListed || transfer->state() == State::Done);
    };
    const auto same = std::ranges::find_if(m_transfers, isSame);
    if (same != m_transfers.end()) {
        std::rotate(same, same + 1, m_transfers.end());
        m_transfers.back()->retry(request.replaces);
        return *m_transfers.back();
    }
    const auto oldest = std::ranges::find(m_transfers, State::Done, &Transfer::state);
    if (std::ssize(m_transfers) >= MaxRecords && oldest != m_transfers.end())
        m_transfers.erase(oldest);
    Transfer &transfer = insert({hostId, title, request});
    noteChange();
    return transfer;
}

Transfer &TransferQueue::insert(Transfer::Record record)
{
    Transfer *transfer = m_transfers.emplace_back(std::make_unique<Transfer>(std::move(record))).get();
    connect(transfer, &Transfer::progressed, this, &TransferQueue::progressed);
    connect(transfer, &Transfer::stateChanged, this, [this, transfer] {
        if (transfer->state() == State::Queued && transfer->record().error)
            m_rests[transfer->record().hostId].setRemainingTime(m_firstRetry
                                                                * (1 << std::min(transfer->fruitlessAttempts(), 5)));
        noteChange();
    });
    connect(
        transfer, &Transfer::discarded, this,
        [this, transfer] {
            std::erase_if(m_transfers, [transfer](const auto &each) { return each.get() == transfer; });
            noteChange();
        },
        Qt::QueuedConnection);
    return *transfer;
}

void TransferQueue::remove(Transfer &transfer)
{
    const QString &hostId = transfer.record().hostId;
    if (transfer.state() == State::Done)
        transfer.unlist();
    else
        transfer.discard(isHostLive(hostId) ? m_hosts[hostId] : nullptr);
}

QList<Transfer *> TransferQueue::all() const
{
    QList<Transfer *> transfers;
    for (const std::unique_ptr<Transfer> &transfer : m_transfers) {
        if (transfer->record().isListed || transfer->state() == State::Done) // The others are being discarded.
            transfers += transfer.get();
    }
    return transfers;
}

QList<Transfer *> TransferQueue::listed() const
{
    QList<Transfer *> transfers = all();
    transfers.removeIf([](const Transfer *transfer) { return !transfer->record().isListed; });
    return transfers;
}

Transfer *TransferQueue::downloadOf(const QString &hostId, const QString &source) const
{
    const auto found = std::find_if(m_transfers.rbegin(), m_transfers.rend(), [&](const auto &transfer) {
        const Transfer::Record &record = transfer->record();
        return record.hostId == hostId && !record.request.isUpload && record.request.sources.contains(source)
               && (record.isListed || record.state == State::Done);
    });
    return found == m_transfers.rend() ? nullptr : found->get();
}

void TransferQueue::noteChange()
{
    m_advance.start(0);
    if (!m_save.isActive())
        m_save.start();
    emit changed();
}

void TransferQueue::advance()
{
    QSet<QString> busy;
    for (const std::unique_ptr<Transfer> &transfer : m_transfers) {
        if (!transfer->isIdle())
            busy += transfer->record().hostId;
    }
    for (Transfer *transfer : all()) {
        const QString &hostId = transfer->record().hostId;
        if (transfer->state() != State::Queued || busy.contains(hostId) || !isHostLive(hostId))
            continue;
        busy += hostId;
        if (m_rests.value(hostId).hasExpired())
            transfer->start(*m_hosts[hostId]);
        else if (!m_advance.isActive())
            m_advance.start(std::min(m_firstRetry, 250ms));
    }
}

void TransferQueue::save()
{
    if (m_path.isEmpty())
        return;
    QList<Transfer::Record> records;
    for (const Transfer *transfer : all())
        records += transfer->record();
    const Reply<void> reply(this, [this](const Result<> &saved) {
        const std::optional<Error> problem = saved ? std::nullopt : std::optional(saved.error());
        if (std::exchange(m_problem, problem) != problem)
            emit problemChanged();
    });
    m_strand.post([path = m_path, records, reply] { reply.post(transferFile::save(path, records)); });
}

} // namespace trainscope
