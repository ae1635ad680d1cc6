#include "app/cli/RunLoader.h"

#include "app/cli/Terminal.h"
#include "core/base/Tr.h"
#include "core/jobs/JobAddress.h"
#include "core/projects/RunNames.h"
#include "core/runs/RunOrder.h"
#include "core/sources/CommandSource.h"

#include <QCoreApplication>

#include <algorithm>

namespace trainscope::cli {

QList<QCommandLineOption> RunLoader::options()
{
    return {{"join", Tr::tr("Take all the sources as the logs of one resumed run.")},
            rulesOption(),
            onOption(),
            sshConfigOption()};
}

int RunLoader::load(const QCommandLineParser &parser, const QStringList &operands)
{
    if (operands.isEmpty())
        return report({Tr::tr("No source was named."), Tr::tr("Name logs, folders or a glob such as 'runs/*'.")},
                      WrongUsage);
    const Result<QList<Address>> sources = chosenSources(parser, operands);
    if (!sources)
        return report(sources.error(), WrongUsage);
    const Result<RuleSet> rules = chosenRules(parser);
    if (!rules)
        return report(rules.error());
    m_rules = *rules;

    for (qsizetype i = 0; i < sources->size(); ++i) {
        if (const int status = expand(sources->at(i), operands[i]); status != Success)
            return status;
    }
    if (const int status = read(); status != Success)
        return status;
    if (!parser.isSet("join"))
        joinResumptions();
    nameTwinsBySource();
    if (parser.isSet("join")) {
        sortByStart(m_chosen);
        m_chosen.back()->setParts(m_chosen.first(m_chosen.size() - 1));
        m_chosen = {m_chosen.back()};
    }
    return Success;
}

RunLoader::Link &RunLoader::linkTo(const Address &source)
{
    std::unique_ptr<Link> &link = m_links[source.placeName()];
    if (!link) {
        link = std::make_unique<Link>(source);
        connect(&link->connection.host(), &Host::statusChanged, this, &RunLoader::check);
    }
    return *link;
}

int RunLoader::waitUntil(std::function<bool()> isDone)
{
    m_isDone = std::move(isDone);
    const int status = m_isDone() ? Success : QCoreApplication::exec();
    m_isDone = {};
    return status;
}

void RunLoader::check()
{
    if (m_isDone && m_isDone()) {
        m_isDone = {};
        QCoreApplication::exit(Success);
    }
}

int RunLoader::expand(const Address &source, const QString &operand)
{
    Host &host = linkTo(source).connection.host();
    if (const int status = waitUntil([&host] { return host.isLive(); }); status != Success)
        return status;

    const RunSearch search{source.path};
    std::optional<Result<FoundRuns>> found;
    QObject context;
    search.start(linkTo(source).lookout, {&context, [&](const Result<FoundRuns> &runs) {
                                              found = runs;
                                              check();
                                          }});
    if (const int status = waitUntil([&found] { return found.has_value(); }); status != Success)
        return status;
    if (!*found)
        return report(found->error());

    const FoundRuns &runs = **found;
    if (runs.isCutShort)
        warn(search.limitNotice());
    if (runs.matches.isEmpty() && !runs.isOneRun && RunSearch::isGlob(source.path))
        return report({Tr::tr("No log matches %1.").arg(operand), Tr::tr("Check the pattern.")});
    if (runs.matches.isEmpty())
        add(source, operand, {source.path, source.title()});
    for (const FoundRuns::Match &match : runs.matches)
        add(source, operand, match);
    return Success;
}

void RunLoader::add(const Address &source, const QString &operand, const FoundRuns::Match &match)
{
    const bool isAsTyped = match.path == source.path && JobAddress::withoutSecrets(match.path) == match.path;
    const QString text =
        isAsTyped ? operand : Address{source.host, JobAddress::withoutSecrets(match.path), source.cloud}.text();
    if (m_texts.contains(text))
        return;
    m_texts += text;
    Run *run = m_runs
                   .emplace_back(std::make_unique<Run>(
                       RunSpec{.name = match.name, .path = match.path, .color = static_cast<int>(m_runs.size())},
                       linkTo(source).lookout, Run::Options{m_rules, {}, LogFollower::Mode::Once}))
                   .get();
    connect(run, &Run::changed, this, &RunLoader::check);
    if (auto *command = qobject_cast<CommandSource *>(&run->source()))
        command->start();
    m_sources.insert(run, text);
    m_chosen += run;
    const auto isResumed = [&](const Run *other) {
        return other->spec().path == match.resumes && &other->host() == &run->host();
    };
    if (const auto earlier = match.resumes.isEmpty() ? m_chosen.end() : std::ranges::find_if(m_chosen, isResumed);
        earlier != m_chosen.end())
        m_resumptions.emplace_back(*earlier, run);
    if (match.path != source.path)
        m_matches += run;
}

int RunLoader::read()
{
    qsizetype done = 0;
    const int status = waitUntil([this, &done] {
        // Looking at every run after each change would take time with the square of their number.
        while (done < m_chosen.size() && m_chosen[done]->isSettled())
            ++done;
        if (done == m_chosen.size())
            done = std::ranges::find_if_not(m_chosen, &Run::isSettled) - m_chosen.begin();
        showProgress(done < m_chosen.size() ? Tr::tr("Read %1 of %2 runs").arg(done).arg(m_chosen.size()) : QString());
        return done == m_chosen.size();
    });
    if (status != Success)
        return status;
    for (const Run *run : std::as_const(m_chosen)) {
        // One unreadable run of a sweep must not hide the others.
        if (run->problem() && !m_matches.contains(run))
            return report(*run->problem());
        for (const QString &notice : run->notices())
            warn(sourceOf(*run) + ": " + notice);
        if (run->problem())
            warn(run->problem()->text());
        else if (run->metrics().series().empty())
            warn(Tr::tr("No metrics were found in %1.").arg(sourceOf(*run)));
    }
    return Success;
}

void RunLoader::joinResumptions()
{
    for (const auto &[earlier, later] : std::as_const(m_resumptions)) {
        later->setParts(earlier->parts() + QList{earlier});
        earlier->setParts({});
        m_chosen.removeOne(earlier);
    }
}

void RunLoader::nameBySettings()
{
    nameApart(m_chosen);
}

void RunLoader::nameTwinsBySource()
{
    QHash<QString, int> counts;
    for (const Run *run : std::as_const(m_chosen))
        ++counts[run->spec().name];
    for (Run *run : std::as_const(m_chosen)) {
        if (counts[run->spec().name] > 1)
            run->edit([&](RunSpec &spec) {
                spec.givenName = spec.name;
                spec.name = sourceOf(*run);
            });
    }
}

} // namespace trainscope::cli
