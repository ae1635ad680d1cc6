#include "core/sources/kubernetes/KubeSource.h"

#include "core/host/LocalHost.h"
#include "core/host/ShellWords.h"
#include "core/sources/kubernetes/PodFiles.h"
#include "core/sources/kubernetes/PodHost.h"
#include "core/sources/kubernetes/PodLog.h"

#include <algorithm>

namespace trainscope {

using namespace std::chrono_literals;
using Stage = JobState::Stage;

namespace {

constexpr auto LookInterval = 5s;
constexpr auto SlowLookInterval = 30s;
/// Of the host's streams, these are kept for visits.
constexpr int VisitsAtOnce = 2;
/// So that visits cost the same however many pods there are.
constexpr auto RestPerPod = 400ms;
constexpr auto ShortestRest = 1000ms;

} // namespace

KubeSource::KubeSource(JobAddress address, const Context &context)
    : Source(context)
    , m_address(std::move(address))
    , m_kubectl{m_address.context, m_address.space}
    , m_files(std::make_unique<PodFiles>(*this))
{
    m_look.setSingleShot(true);
    m_schedule.setSingleShot(true);
    connect(&m_look, &QTimer::timeout, this, &KubeSource::look);
    connect(&m_schedule, &QTimer::timeout, this, &KubeSource::schedule);
    connect(&host(), &Host::statusChanged, this, &KubeSource::look);
    connect(m_files.get(), &PodFiles::changed, this, &Source::changed);
    connect(m_files.get(), &PodFiles::accessChanged, this, &KubeSource::renewFileFeeds);
    connect(m_files.get(), &PodFiles::found, this,
            [this](const QString &pod, const FoundOutputs &found) { offerAll(found, pod + u':'); });
    m_look.start(0);
}

KubeSource::~KubeSource() = default;

bool KubeSource::isSettled() const
{
    return Source::isSettled() && m_files->isSettled();
}

void KubeSource::renewFileFeeds()
{
    for (const QString &output : allOutputs() + doubtfulOutputs()) {
        if (output.contains(":/"))
            emit feedOutdated(output);
    }
}

QStringList KubeSource::podNames() const
{
    QStringList names;
    for (const Pod &pod : m_pods)
        names += pod.name;
    return names;
}

QStringList KubeSource::sites() const
{
    QStringList names;
    for (const Pod &pod : m_pods) {
        if (pod.state.stage == Stage::Running)
            names += pod.name;
    }
    return names;
}

const Pod *KubeSource::podNamed(const QString &name) const
{
    const auto found = std::ranges::find(m_pods, name, &Pod::name);
    return found == m_pods.end() ? nullptr : &*found;
}

std::unique_ptr<LogFeed> KubeSource::follow(const QString &output, LogFeed::Start start)
{
    if (output.startsWith(u'/'))
        return Source::follow(output, std::move(start));
    if (output.contains(":/"))
        return m_files->follow(output.section(u':', 0, 0), fileOf(output).section(u':', 1), std::move(start));

    auto feed = std::make_unique<PodLog>(*this, m_kubectl, output, std::move(start));
    m_logs[output] = feed.get();
    if (m_hasListed)
        feed->setPod(podNamed(output));
    connect(feed.get(), &PodLog::rests, this, [this] { m_schedule.start(0); });
    return feed;
}

std::unique_ptr<Host> KubeSource::makeSiteHost()
{
    return std::make_unique<PodHost>(*this, [this] { return site(); });
}

QString KubeSource::stopLine() const
{
    // A job's controller would replace a pod that is deleted.
    QStringList objects;
    for (const Pod &pod : m_pods)
        objects += pod.job.isEmpty() || pod.controller.isEmpty() ? "pod/" + pod.name : pod.controller;
    objects.removeDuplicates();
    if (objects.isEmpty())
        return {};
    return Kubectl{m_kubectl.context, m_pods.front().space}.line(QStringList{"delete", "--wait=false", "--"} + objects);
}

QString KubeSource::execLine(const QString &podName, const QString &command) const
{
    const Pod *pod = podNamed(podName);
    if (!pod)
        return {};
    const QString exec = m_kubectl.line({"exec", "--stdin", pod->name, "--container=" + pod->container, "--"});
    if (LocalHost::lacksShell(host()))
        return exec + u' ' + command;
    // It is one line in single quotes, since the login shell may be fish or tcsh.
    return "sh -c " + shellQuoted(HostCommand::preamble().section(u'\n', 0, 0) + "; exec " + exec + u' ' + command);
}

void KubeSource::look()
{
    if (!host().isLive() || std::exchange(m_isLooking, true))
        return;
    QStringList arguments = {"get", "pods", "--output=json"};
    if (!m_selector.isEmpty())
        arguments += m_selector;
    m_kubectl.run(host(), arguments, {this, [this](const Result<QByteArray> &json) {
                                          runInBackground(
                                              [json, container = m_address.container] {
                                                  return json.and_then([&](const QByteArray &text) {
                                                      return Pod::parseList(text, container);
                                                  });
                                              },
                                              Reply<QList<Pod>>(this, std::bind_front(&KubeSource::take, this)));
                                      }});
}

Result<QList<Pod>> KubeSource::choose(QList<Pod> pods) const
{
    const QString &name = m_address.name;
    const bool isJob = std::ranges::find(pods, name, &Pod::job) != pods.end();
    pods.removeIf([&](const Pod &pod) { return (isJob ? pod.job : pod.name) != name; });
    const QStringList containers = pods.value(0).containers;
    if (pods.removeIf([](const Pod &pod) { return !pod.containers.contains(pod.container); }) > 0 && pods.isEmpty())
        return fail(tr("%1 has no container named %2.").arg(name, m_address.container),
                    tr("It has: %1.").arg(containers.join(", ")));
    if (pods.isEmpty() && !memory().wasFound) {
        const QString space =
            m_address.space.isEmpty() ? tr("the usual namespace") : tr("the namespace %1").arg(m_address.space);
        return fail(tr("No pod or job is named %1 in %2.").arg(name, space),
                    tr("Check the name, the namespace and the context."), Error::Kind::NotFound);
    }
    return pods;
}

void KubeSource::take(const Result<QList<Pod>> &listed)
{
    m_isLooking = false;
    const Result<QList<Pod>> pods = listed.and_then(std::bind_front(&KubeSource::choose, this));
    if (pods) {
        m_pods = *pods;
        m_hasListed = true;
        assignRanks();
        for (const auto &[name, log] : m_logs.asKeyValueRange()) {
            if (log)
                log->setPod(podNamed(name));
        }
        m_files->update();
        report(!m_pods.isEmpty()    ? Pod::stateOf(m_pods)
               : state().hasEnded() ? state()
                                    : JobState{Stage::Gone, tr("Its pods are gone.")});
        schedule();
    } else if (pods.error().kind != Error::Kind::Unreachable) {
        complain({pods.error().cause, pods.error().remedy, listed ? pods.error().kind : Error::Kind::Failed});
    }
    if (mode() == LogFeed::Mode::Follow && state().stage != Stage::Finished)
        m_look.start(state().hasEnded() || m_selector.isEmpty() ? SlowLookInterval : LookInterval);
}

void KubeSource::assignRanks()
{
    if (m_pods.isEmpty())
        return;
    const Pod &first = m_pods.front();
    m_selector =
        first.job == m_address.name ? "--selector=" + first.selector : "--field-selector=metadata.name=" + first.name;
    JobMemory known = memory();
    known.wasFound = true;
    known.command = first.command;

    // A pod that replaces another takes its rank.
    int rank = -1;
    const Pod *before = nullptr;
    for (const Pod &pod : std::as_const(m_pods)) {
        const bool replaces = before && before->role == pod.role && before->index == pod.index
                              && before->state.hasEnded() && pod.created > before->created;
        rank += replaces                             ? 0
                : before && before->role == pod.role ? std::max(pod.index - before->index, 1)
                                                     : pod.index + 1;
        before = &pod;
        if (first.job == m_address.name && (m_pods.size() > 1 || !pod.role.isEmpty()) && rankOf(pod.name) < 0)
            known.ranks.insert(pod.name, rank);
        if (pod.restarts > 0)
            notice(tr("The container of %1 was restarted, and its earlier log is kept. %2")
                       .arg(pod.name, pod.lastEnd)
                       .trimmed());
    }
    remember(known);
}

void KubeSource::prefer(const QString &output)
{
    if (output == m_preferred || !podNamed(output))
        return;
    // The one before gives its stream back, and takes its turn with the others.
    if (PodLog *before = m_logs.value(m_preferred))
        before->stop();
    m_preferred = output;
    m_schedule.start(0);
}

void KubeSource::schedule()
{
    PodLog *preferred = m_logs.value(m_preferred);
    if (preferred && preferred->mayFollow() && preferred->isWaiting() && !preferred->hasFailed() && host().isLive())
        preferred->read(true);

    // Megatron prints its loss on the last rank.
    QStringList order = podNames();
    if (order.size() > 2)
        order.move(order.size() - 1, 1);
    QList<PodLog *> waiting;
    int visits = 0;
    for (const QString &name : std::as_const(order)) {
        PodLog *log = m_logs.value(name);
        visits += log && log->isVisiting() ? 1 : 0;
        if (log && log->isWaiting() && !(mode() == LogFeed::Mode::Once && (log->hasCaughtUp() || log->problem())))
            waiting += log;
    }
    if (waiting.isEmpty())
        return;
    m_schedule.start(ShortestRest / 4);
    if (!host().isLive())
        return;

    int spare = mode() == LogFeed::Mode::Follow ? host().freeStreams() + visits - VisitsAtOnce : 0;
    for (const QString &name : std::as_const(order)) {
        // A pod keeps its claim while its mirror is still being read.
        PodLog *log = m_logs.value(name);
        if (podNamed(name)->state.stage != Stage::Running || (log && log->isFollowing()) || spare-- <= 0)
            continue;
        if (waiting.removeOne(log) && log->rested() >= ShortestRest)
            log->read(true);
    }
    const auto rest =
        mode() == LogFeed::Mode::Once ? ShortestRest / 4 : std::max(ShortestRest, RestPerPod * int(waiting.size()));
    std::ranges::stable_sort(waiting, std::greater(), &PodLog::rested);
    for (PodLog *log : std::as_const(waiting)) {
        // One at a time is always allowed, so that no job starves.
        if (visits < VisitsAtOnce && (visits == 0 || host().freeStreams() > 0)
            && log->rested() >= (log->mayFollow() ? rest : ShortestRest)) {
            log->read(false);
            ++visits;
        }
    }
}

} // namespace trainscope
