// The table of the kinds of source.

#include "core/jobs/JobAddress.h"
#include "core/sources/CommandSource.h"
#include "core/sources/InputSource.h"
#include "core/sources/PathSource.h"
#include "core/sources/TmuxSource.h"
#include "core/sources/kubernetes/KubeSource.h"
#include "core/sources/modelarts/ModelArtsSource.h"
#include "core/sources/slurm/SlurmSource.h"

namespace trainscope {

namespace {

class InvalidSource : public Source
{
public:
    InvalidSource(const Context &context, const Error &error)
        : Source(context)
    {
        complain(error);
    }
};

class StoredSource : public Source
{
public:
    StoredSource(const QString &path, const Context &context)
        : Source(context)
        , m_path(JobAddress::isOne(path) ? QString() : path)
        , m_isFolder(context.isFolder)
    {
        report(state().hasEnded() ? state() : JobState{JobState::Stage::Gone});
    }

    std::unique_ptr<LogFeed> follow(const QString &, LogFeed::Start) override { return nullptr; }
    bool isFolder() const override { return m_isFolder; }
    QString mainPath() const override { return m_path; }

private:
    QString m_path;
    bool m_isFolder;
};

} // namespace

std::unique_ptr<Source> Source::make(const QString &path, const Context &context)
{
    if (path == "-")
        return std::make_unique<InputSource>(context);
    if (!JobAddress::isOne(path))
        return std::make_unique<PathSource>(path, context);

    const Result<JobAddress> address = JobAddress::parse(path);
    if (!address)
        return std::make_unique<InvalidSource>(context, address.error());
    switch (address->kind) {
    case JobAddress::Kind::Kubernetes:
        return std::make_unique<KubeSource>(*address, context);
    case JobAddress::Kind::Slurm:
        return std::make_unique<SlurmSource>(address->name, context);
    case JobAddress::Kind::Tmux:
        return std::make_unique<TmuxSource>(*address, context);
    case JobAddress::Kind::Process:
        return std::make_unique<ProcessSource>(address->name.toLongLong(), context);
    case JobAddress::Kind::ModelArts:
        return std::make_unique<ModelArtsSource>(address->name, context);
    case JobAddress::Kind::Command:
        break;
    }
    return std::make_unique<CommandSource>(address->name, context);
}

std::unique_ptr<Source> Source::makeStored(const QString &path, const Context &context)
{
    return std::make_unique<StoredSource>(path, context);
}

} // namespace trainscope
