#include "core/transfers/Transfer.h"

#include "core/base/Logging.h"
#include "core/base/OwnThread.h"
#include "core/transfers/Download.h"
#include "core/transfers/ShellFiles.h"
#include "core/transfers/Upload.h"

namespace trainscope {

using namespace std::chrono_literals;

namespace {
constexpr std::size_t SpeedSamples = 20;
constexpr int MostRefusals = 5;
} // namespace

Transfer::Transfer(Record record, QObject *parent)
    : QObject(parent)
    , m_record(std::move(record))
    , m_stop(std::make_shared<Stop>())
{
    renewCopy();
    m_sampler.setInterval(250ms);
    connect(&m_sampler, &QTimer::timeout, this, &Transfer::sample);
}

Transfer::~Transfer()
{
    m_stop->request();
}

void Transfer::renewCopy()
{
    if (m_record.request.isUpload)
        m_copy = std::make_shared<Upload>(m_record.request);
    else
        m_copy = std::make_shared<Download>(m_record.request);
}

std::optional<double> Transfer::bytesPerSecond() const
{
    if (m_samples.size() < 3)
        return std::nullopt;
    return double(m_samples.back().second - m_samples.front().second) * 1000
           / double(m_samples.back().first - m_samples.front().first);
}

std::optional<std::chrono::seconds> Transfer::timeLeft() const
{
    const double speed = bytesPerSecond().value_or(0);
    if (!(speed >= 1))
        return std::nullopt;
    return std::chrono::seconds(qint64(std::ceil(double(m_record.total - m_record.done) / speed)));
}

void Transfer::start(Host &host)
{
    m_movedBefore = m_copy->meter().moved;
    m_copy->meter().isChecking = false;
    m_clock.start();
    m_sampler.start();
    withLink(
        host, [copy = m_copy](RemoteFiles &remote, const Stop &stop) { return copy->run(remote, stop); },
        std::bind_front(&Transfer::conclude, this));
    setState(State::Running);
}

void Transfer::withLink(Host &host, std::function<Result<Receipt>(RemoteFiles &, const Stop &)> work,
                        std::function<void(const Result<Receipt> &)> handler)
{
    m_stop = std::make_shared<Stop>();
    m_isConnecting = true;
    host.openLink({this, [this, work, handler](const Result<std::shared_ptr<Link>> &link) {
                       m_isConnecting = false;
                       launch(
                           [link, work](const Stop &stop) -> Result<Receipt> {
                               TRY(stop.check());
                               TRY(link);
                               return ShellFiles::open(**link, stop).and_then([&](const auto &remote) {
                                   return work(*remote, stop);
                               });
                           },
                           handler);
                   }});
}

void Transfer::launch(Work work, std::function<void(const Result<Receipt> &)> handler)
{
    const Reply<Receipt> reply(this, [this, handler](const Result<Receipt> &result) {
        m_isWorking = false;
        if (m_afterAttempt)
            std::exchange(m_afterAttempt, {})();
        else
            handler(result);
    });
    m_isWorking = true;
    runOnOwnThread("transfer", [work, reply, stop = m_stop] { reply.post(work(*stop)); });
}

void Transfer::conclude(const Result<Receipt> &receipt)
{
    sample();
    m_sampler.stop();
    m_samples.clear();
    m_record.error.reset();
    qCInfo(lcTransfers) << m_record.title << "at" << m_record.done << "of" << m_record.total
                        << "bytes:" << (receipt ? QStringLiteral("ran to its end") : receipt.error().cause);
    if (receipt) {
        m_record.receipt = *receipt;
        return setState(receipt->conflicts.isEmpty() ? State::Done : State::Blocked);
    }
    if (state() != State::Running)
        return setState(state());
    m_record.error = receipt.error();
    m_fruitless = m_copy->meter().moved > m_movedBefore ? 0 : m_fruitless + 1;
    // A shell that is killed as it starts, as when the server goes down, looks like one that wants a terminal.
    const Error::Kind kind = receipt.error().kind;
    const bool mayBePassing = kind == Error::Kind::NeedsTerminal && m_fruitless < MostRefusals;
    setState(kind == Error::Kind::Unreachable || mayBePassing ? State::Queued : State::Failed);
}

void Transfer::sample()
{
    const Meter &meter = m_copy->meter();
    if (meter.total > 0) {
        m_record.total = meter.total;
        m_record.done = std::clamp<qint64>(meter.done, 0, m_record.total);
    }
    if (meter.moved > m_movedBefore && (m_samples.empty() || m_clock.elapsed() > m_samples.back().first))
        m_samples.emplace_back(m_clock.elapsed(), meter.moved);
    if (m_samples.size() > SpeedSamples)
        m_samples.pop_front();
    emit progressed();
}

void Transfer::pause()
{
    if (state() != State::Running && state() != State::Queued)
        return;
    m_stop->request();
    setState(State::Paused);
}

void Transfer::retry(bool replaces)
{
    if (state() == State::Running)
        return;
    if (replaces || state() == State::Done) {
        m_record.request.replaces = replaces;
        m_record.total = 0;
        m_record.done = 0;
        renewCopy();
    }
    m_record.error.reset();
    m_record.isListed = true;
    m_fruitless = 0;
    setState(State::Queued);
}

void Transfer::unlist()
{
    m_record.isListed = false;
    emit stateChanged();
}

void Transfer::discard(Host *host)
{
    m_stop->request();
    m_sampler.stop();
    m_record.state = State::Paused;
    unlist();
    if (!isIdle()) {
        m_afterAttempt = [this, host = QPointer(host)] { discard(host); };
        return;
    }
    const auto announce = [this](const Result<Receipt> &) { emit discarded(); };
    const auto upload = std::dynamic_pointer_cast<Upload>(m_copy);
    if (upload && host) {
        withLink(
            *host,
            [upload](RemoteFiles &remote, const Stop &) {
                return upload->discard(remote).map([] { return Receipt(); });
            },
            announce);
        return;
    }
    launch(
        [request = m_record.request](const Stop &) {
            if (!request.isUpload)
                Download::discard(request);
            return Receipt();
        },
        announce);
}

void Transfer::setState(State state)
{
    m_record.state = state;
    emit stateChanged();
}

} // namespace trainscope
