#include "core/jobs/kubernetes/Pod.h"

#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QJsonValue>
#include <QRegularExpression>

#include <algorithm>
#include <tuple>

namespace trainscope {

using Stage = JobState::Stage;

namespace {

QString firstOf(const QJsonObject &labels, const QStringList &keys, QString *found = nullptr)
{
    const auto key = std::ranges::find_if(keys, [&labels](const QString &each) { return labels.contains(each); });
    if (key != keys.end() && found)
        *found = *key;
    return key == keys.end() ? QString() : labels[*key].toString();
}

QString reasonIn(const QJsonValue &status)
{
    return printable(joinNonEmpty({status["reason"].toString(), status["message"].toString()}, ": "))
        .simplified()
        .left(500);
}

QJsonValue named(const QJsonValue &list, const QString &key, const QString &name)
{
    for (const auto &item : list.toArray()) {
        if (item.toObject().value(key) == name)
            return item;
    }
    return {};
}

QString chooseContainer(const QJsonValue &pod)
{
    static const QRegularExpression device("gpu|ascend|npu", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression sidecar("proxy|sidecar|fluent|exporter|logger");
    const QJsonArray containers = pod["spec"]["containers"].toArray();
    const auto merit = [&pod](const QJsonValue &container) {
        const QString name = container["name"].toString();
        return std::tuple(pod["metadata"]["annotations"]["kubectl.kubernetes.io/default-container"] == name,
                          container["resources"]["limits"].toObject().keys().join(u' ').contains(device),
                          !name.contains(sidecar));
    };
    QJsonValue best = containers.at(0);
    for (const auto &container : containers)
        best = merit(container) > merit(best) ? container : best;
    return best["name"].toString();
}

JobState endOf(const QJsonValue &terminated)
{
    if (terminated["reason"] == QJsonValue("OOMKilled"))
        return JobState::failed({Cause::Kind::HostOom, Tr::tr("It went over its memory limit (OOMKilled).")});
    return JobState::ofExitStatus(terminated["exitCode"].toInt());
}

void readState(Pod &pod, const QJsonValue &status)
{
    const QJsonValue container = named(status["containerStatuses"], "name", pod.container);
    const QJsonValue now = container["state"];
    const QJsonValue before = container["lastState"]["terminated"];
    const QJsonValue disruption = named(status["conditions"], "type", "DisruptionTarget");
    pod.restarts = container["restartCount"].toInt();
    pod.hasLog = now["running"].isObject() || now["terminated"].isObject() || before.isObject();
    pod.lastEnd = before.isObject() ? endOf(before).detail : QString();
    pod.ended = now["terminated"]["finishedAt"].toString();

    const bool hasFailed = status["phase"] == QJsonValue("Failed");
    if (hasFailed && (status["reason"].isString() || disruption["status"] == QJsonValue("True")))
        pod.state =
            JobState::failed({Cause::Kind::Preempted, reasonIn(status["reason"].isString() ? status : disruption)});
    else if (now["terminated"].isObject())
        pod.state = endOf(now["terminated"]);
    else if (hasFailed || status["phase"] == QJsonValue("Succeeded"))
        pod.state = JobState::ofExitStatus(hasFailed ? 1 : 0);
    else if (now["running"].isObject())
        pod.state = {Stage::Running};
    else if (before.isObject() && endOf(before).cause)
        pod.state = endOf(before); // It waits to be started again, as in CrashLoopBackOff.
    else
        pod.state = {
            Stage::Queued,
            reasonIn(now["waiting"].isObject() ? now["waiting"] : named(status["conditions"], "type", "PodScheduled"))};
}

QString controllerOf(const QJsonValue &owner)
{
    const QStringList groupAndVersion = owner["apiVersion"].toString().split(u'/');
    if (groupAndVersion.size() != 2)
        return {};
    return QStringLiteral("%1.%2.%3/%4")
        .arg(owner["kind"].toString(), groupAndVersion[1], groupAndVersion[0], owner["name"].toString());
}

Pod readPod(const QJsonValue &item, const QString &container)
{
    static const QRegularExpression trailingNumber(R"(-(\d{1,4})\z)");
    const QJsonObject labels = item["metadata"]["labels"].toObject();
    Pod pod{item["metadata"]["name"].toString(), item["metadata"]["namespace"].toString()};
    pod.job = firstOf(labels,
                      {"volcano.sh/job-name", "training.kubeflow.org/job-name", "mpi-job-name", "mpi_job_name",
                       "jobset.sigs.k8s.io/jobset-name", "batch.kubernetes.io/job-name", "job-name"},
                      &pod.selector);
    pod.selector += u'=' + pod.job;
    pod.controller = controllerOf(item["metadata"]["ownerReferences"][0]);
    pod.role = firstOf(labels, {"volcano.sh/task-spec", "training.kubeflow.org/replica-type", "replica-type",
                                "training.kubeflow.org/job-role", "mpi-job-role", "mpi_role_type"})
                   .toLower();
    const QString index =
        firstOf(labels, {"training.kubeflow.org/replica-index", "replica-index", "volcano.sh/task-index"})
        + firstOf(item["metadata"]["annotations"].toObject(), {"batch.kubernetes.io/job-completion-index"});
    pod.index = (index.isEmpty() ? trailingNumber.match(pod.name).captured(1) : index).toInt();
    pod.created = item["metadata"]["creationTimestamp"].toString();

    for (const auto &each : item["spec"]["containers"].toArray())
        pod.containers += each.toObject().value("name").toString();
    pod.container = container.isEmpty() ? chooseContainer(item) : container;
    const QJsonValue spec = named(item["spec"]["containers"], "name", pod.container);
    const QStringList words = spec["command"].toVariant().toStringList() + spec["args"].toVariant().toStringList();
    pod.command = printable(secrets::maskedWords(words).join(u' '));
    readState(pod, item["status"]);
    return pod;
}

} // namespace

Result<QList<Pod>> Pod::parseList(const QByteArray &json, const QString &container)
{
    static const QRegularExpression plain(R"(\A[a-z0-9][a-z0-9.-]*\z)");
    const QJsonValue items = QJsonDocument::fromJson(json)["items"];
    if (!items.isArray())
        return fail(Tr::tr("kubectl did not print a list of pods."),
                    Tr::tr("Check that \"kubectl get pods -o json\" works there."));
    QList<Pod> pods;
    for (const auto &item : items.toArray())
        pods += readPod(item, container);
    pods.removeIf([](const Pod &pod) { return !pod.name.contains(plain); });
    std::ranges::sort(pods, {}, [](const Pod &pod) {
        return std::tuple(pod.job, !pod.leads(), pod.role, pod.index, pod.created, pod.name);
    });
    return pods;
}

JobState Pod::stateOf(QList<Pod> pods)
{
    // MPI's workers only wait for their launcher's commands, and a parameter server never ends by itself.
    const auto launches = [](const Pod &pod) { return pod.role == "launcher" || pod.role == "mpimaster"; };
    const bool hasLauncher = std::ranges::any_of(pods, launches);
    const auto serves = [&](const Pod &pod) { return hasLauncher ? !launches(pod) : pod.role == "ps"; };
    const auto isAtWork = [&](const Pod &pod) { return !serves(pod) && !pod.state.hasEnded(); };
    const auto hasFinished = [&](const Pod &pod) { return !serves(pod) && pod.state.stage == Stage::Finished; };
    if (std::ranges::none_of(pods, isAtWork) && !std::ranges::all_of(pods, serves)) {
        // They are killed after a clean end, but after a failure one of them may tell the cause.
        const bool isClean = std::ranges::any_of(pods, hasFinished);
        pods.removeIf([&](const Pod &pod) { return serves(pod) && (isClean || !pod.state.hasEnded()); });
    }

    // A pod that failed no longer counts once another has taken its place.
    const auto isReplaced = [&pods](const Pod &pod) {
        return std::ranges::any_of(pods, [&pod](const Pod &other) {
            return other.role == pod.role && other.index == pod.index
                   && other.created > std::max(pod.created, pod.ended);
        });
    };
    const Pod *failed = nullptr;
    const Pod *waiting = nullptr;
    bool isRunning = false;
    for (const Pod &pod : pods) {
        // The first to fail has taken the others with it.
        const auto order = [](const Pod &each) {
            return std::pair(each.state.cause->kind != Cause::Kind::HostOom, each.ended);
        };
        if (pod.state.cause && !isReplaced(pod) && (!failed || order(pod) < order(*failed)))
            failed = &pod;
        waiting = waiting || pod.state.stage != Stage::Queued ? waiting : &pod;
        isRunning = isRunning || pod.state.stage == Stage::Running;
    }
    const QString detail = failed ? Tr::tr("Pod %1: %2").arg(failed->name, failed->state.detail)
                           : waiting
                               ? Tr::tr("Pod %1 is pending. %2").arg(waiting->name, waiting->state.detail).trimmed()
                               : QString();
    if (isRunning || !failed)
        return {isRunning ? Stage::Running : waiting ? Stage::Queued : Stage::Finished, detail};
    return JobState::failed({failed->state.cause->kind, detail, failed->state.cause->isCertain});
}

} // namespace trainscope
