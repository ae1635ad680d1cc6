#include "core/away/AutoSwitchOff.h"

#include "core/base/Logging.h"
#include "core/base/Sha256.h"
#include "core/base/Units.h"
#include "core/notify/Outbox.h"
#include "core/runs/RunStatus.h"
#include "core/ssh/SshSettings.h"
#include "core/workspace/Workspace.h"

namespace trainscope {

using namespace std::chrono_literals;
using Finding = SwitchOffCheck::Finding;
using Level = SwitchOffCheck::Level;
using Topic = SwitchOffCheck::Topic;

namespace {

constexpr auto LongestCheck = 1h;
constexpr auto LongestDelivery = 15min;
/// How often new files may turn up after the notice.
constexpr int MaxRounds = 3;
constexpr qsizetype MostReasons = 3;

QString describe(const QList<Finding> &findings)
{
    QStringList lines;
    for (const Finding &finding : findings.mid(0, MostReasons)) {
        const QString text =
            finding.level == Level::Left ? AutoSwitchOff::tr("Not downloaded: %1").arg(finding.text) : finding.text;
        lines += AutoSwitchOff::tr("%1: %2").arg(finding.subject, text);
    }
    return lines.join(u'\n');
}

} // namespace

QString SwitchOffOrder::sealOf(const Machine &machine)
{
    const HostSpec &spec = machine.spec();
    const QStringList parts =
        QStringList{spec.shutdownCommand, spec.target.title()} + spec.target.launcher + openSshArguments(spec.target);
    return QString::fromLatin1(Sha256::of(parts.join(u'\n').toUtf8()));
}

AutoSwitchOff::AutoSwitchOff(Workspace &workspace, Machine &machine, const Outbox &outbox, SwitchOffOrder order,
                             std::chrono::milliseconds patience)
    : m_workspace(workspace)
    , m_machine(machine)
    , m_outbox(outbox)
    , m_order(std::move(order))
    , m_patience(patience)
{}

QString AutoSwitchOff::status() const
{
    switch (m_stage) {
    case Stage::Waiting:
        return m_waitsFor;
    case Stage::Fetching:
        return isTransferring() ? tr("It is downloading what the runs wrote.")
                                : tr("It is checking that nothing would be lost.");
    case Stage::Announcing:
        return tr("It is sending the notice.");
    case Stage::Grace:
        return tr("It switches off in %1.")
            .arg(formatDuration(std::chrono::ceil<std::chrono::seconds>(m_deadline.remainingTimeAsDuration())));
    default:
        return tr("It is comparing every download with the host once more.");
    }
}

void AutoSwitchOff::enter(Stage stage)
{
    if (stage != m_stage)
        qCInfo(lcWorkspace) << "The switch-off of" << m_machine.spec().name << "enters stage" << int(stage);
    m_stage = stage;
    m_check.reset();
    m_proof.reset();
    m_doubt.reset();
    m_deadline.setRemainingTime(stage == Stage::Grace        ? m_order.grace
                                : stage == Stage::Announcing ? LongestDelivery
                                                             : LongestCheck);
}

void AutoSwitchOff::wait(const QString &reason)
{
    enter(Stage::Waiting);
    m_waitsFor = reason;
    m_requested.clear();
    m_noticeId.clear();
    m_rounds = 0;
}

void AutoSwitchOff::giveUp(const QString &reason)
{
    enter(Stage::Ended);
    emit gaveUp(reason);
}

QString AutoSwitchOff::whatGoesOn() const
{
    if (!m_machine.host().isLive())
        return tr("It waits for the host to be connected.");
    const qint64 now = QDateTime::currentSecsSinceEpoch();
    for (const Run *run : m_workspace.runsOn(m_machine)) {
        if (!run->spec().isEarlier() && !RunStatus::of(*run, now).hasEnded())
            return tr("It waits for %1 to end.").arg(run->spec().name);
    }
    return {};
}

bool AutoSwitchOff::isTransferring() const
{
    return std::ranges::any_of(m_workspace.transfers().listed(), [this](const Transfer *transfer) {
        const bool isUnderWay =
            transfer->state() == Transfer::State::Queued || transfer->state() == Transfer::State::Running;
        return isUnderWay && transfer->record().hostId == m_order.hostId;
    });
}

void AutoSwitchOff::advance()
{
    if (m_stage == Stage::Ended)
        return;
    if (SwitchOffOrder::sealOf(m_machine) != m_order.seal)
        return giveUp(tr("Its address or its shutdown command is not the one that you armed."));
    if (const QString reason = whatGoesOn(); !reason.isEmpty())
        return wait(reason);

    switch (m_stage) {
    case Stage::Waiting:
        if (m_nextLook.hasExpired())
            enter(Stage::Fetching);
        return;
    case Stage::Fetching:
    case Stage::LastLook:
        if (const std::optional<Findings> found = objections())
            judge(*found);
        return;
    case Stage::Announcing:
        return awaitDelivery();
    case Stage::Grace:
        if (m_deadline.hasExpired())
            prove();
        return;
    default:
        return;
    }
}

std::optional<AutoSwitchOff::Findings> AutoSwitchOff::objections()
{
    // What was found before a transfer is out of date after it.
    if (isTransferring()) {
        enter(m_stage);
        return std::nullopt;
    }
    if (!m_check)
        m_check = std::make_unique<SwitchOffCheck>(m_workspace, m_machine);
    Findings findings = m_check->findings();
    const bool isChecking = std::ranges::find(findings, Level::Checking, &Finding::level) != findings.end();
    if (isChecking && !m_deadline.hasExpired())
        return std::nullopt;

    findings.removeIf([this](const Finding &finding) {
        return finding.level == Level::Safe
               || (finding.topic == Topic::UnchosenCheckpoints && !m_order.takesEveryCheckpoint);
    });
    std::ranges::stable_sort(findings, std::greater(), &Finding::level);
    return findings;
}

void AutoSwitchOff::judge(const Findings &objections)
{
    // A job that nobody watches, such as the next of a loop, may run for hours.
    const auto training = std::ranges::find(objections, Topic::Training, &Finding::topic);
    if (training != objections.end()) {
        wait(describe({*training}));
        m_nextLook.setRemainingTime(m_patience);
        return;
    }
    if (fetch(objections))
        return enter(Stage::Fetching);
    if (objections.isEmpty())
        return m_stage == Stage::Fetching ? announce() : conclude();
    m_doubt = m_doubt.value_or(QDeadlineTimer(m_patience));
    if (m_doubt->hasExpired())
        giveUp(describe(objections));
}

/// Yields whether it has asked for anything.
bool AutoSwitchOff::fetch(const Findings &objections)
{
    const qsizetype before = m_requested.size();
    const auto isNew = [this](const QString &key) {
        const bool wasRequested = m_requested.contains(key);
        if (!wasRequested)
            m_requested += key;
        return !wasRequested;
    };
    for (const Run *run : m_workspace.runsWithPartsOn(m_machine)) {
        CheckpointFetcher &fetcher = m_workspace.fetcherOf(*run);
        if (run->spec().isEarlier() || m_workspace.checkpointsOf(*run).isInStorage())
            continue;
        for (const RatedCheckpoint &each : fetcher.known()) {
            const Checkpoint &checkpoint = each.checkpoint;
            const bool isWanted =
                m_order.takesEveryCheckpoint || each.isBest || each.isLatest || fetcher.isChosen(each);
            const QString version = checkpoint.path() + QString::number(checkpoint.fingerprint().modified);
            if (isWanted && !checkpoint.isBeingWritten
                && fetcher.copyOf(checkpoint) != CheckpointFetcher::Local::Verified && isNew(version))
                fetcher.fetchCurrent(checkpoint);
        }
    }
    for (const Finding &finding : objections) {
        if (finding.download && finding.topic != Topic::UnchosenCheckpoints && isNew(finding.subject + finding.text))
            finding.download();
    }
    return m_requested.size() > before;
}

void AutoSwitchOff::announce()
{
    if (++m_rounds > MaxRounds)
        return giveUp(tr("Its files keep changing."));
    m_trusted = m_check->trustedDownloads();
    Event event = Event::now(Event::Kind::SwitchOff,
                             tr("%1 switches off in %2").arg(m_machine.spec().name, formatDuration(m_order.grace)),
                             tr("Its runs have ended, and their files are downloaded and verified. To keep it on, "
                                "cancel in Trainscope's window."));
    event.source = m_machine.spec().name;
    m_noticeId = event.id;
    enter(Stage::Announcing);
    emit announced(event);
}

void AutoSwitchOff::awaitDelivery()
{
    if (m_outbox.isWaiting(m_noticeId) && !m_deadline.hasExpired())
        return;
    const QList<Channel> channels = m_outbox.activeChannels();
    const auto hasFailed = [](const Channel &channel) { return channel.problem.has_value(); };
    if (!channels.isEmpty() && std::ranges::all_of(channels, hasFailed))
        return giveUp(tr("The notice could not be delivered.") + u'\n' + channels.front().problem->cause);
    enter(Stage::Grace);
}

void AutoSwitchOff::prove()
{
    enter(Stage::Proving);
    const auto take = [this, round = m_noticeId](const Result<> &proven) {
        if (m_stage != Stage::Proving || m_noticeId != round)
            return;
        if (proven)
            enter(Stage::LastLook);
        else if (proven.error().kind == Error::Kind::Unreachable)
            wait(proven.error().cause);
        else
            giveUp(proven.error().cause);
    };
    m_proof = std::make_unique<CopyProof>(m_machine.host(), m_trusted, Reply<void>(this, take));
}

void AutoSwitchOff::conclude()
{
    const auto isProven = [this](const CopyRequest &download) { return m_trusted.contains(download); };
    if (!std::ranges::all_of(m_check->trustedDownloads(), isProven))
        return enter(Stage::Fetching);
    enter(Stage::Ended);
    emit cleared();
}

} // namespace trainscope
