#include "core/compare/PointExport.h"

#include "core/base/Files.h"
#include "core/runs/PointWriter.h"
#include "core/runs/Run.h"

#include <QPointer>
#include <QSaveFile>

#include <memory>
#include <optional>

namespace trainscope {

namespace {

/// Used by one pool thread at a time.
struct Output
{
    QSaveFile file;
    std::optional<points::RunsWriter> writer;
};

void writeNext(const std::shared_ptr<Output> &output, QList<QPointer<Run>> runs, const Reply<void> &reply)
{
    runs.removeAll(nullptr);
    if (runs.isEmpty()) {
        const auto finish = [output]() -> Result<> {
            output->writer->finish();
            return output->file.flush() && output->file.commit() ? Result<>() : fail(writeError(output->file));
        };
        runInBackground(finish, reply);
        return;
    }
    const auto write = [output, run = points::RunPoints::snapshotOf(*runs.takeFirst())] {
        output->writer->write(run);
        return output->file.error() == QFileDevice::NoError ? Result<>() : fail(writeError(output->file));
    };
    runInBackground(write, Reply<void>(reply.context(), [=](const Result<> &written) {
                        written ? writeNext(output, runs, reply) : reply.send(written);
                    }));
}

} // namespace

void exportPoints(const QList<Run *> &runs, const QString &path, bool asJson, Reply<void> reply)
{
    const auto output = std::make_shared<Output>();
    output->file.setFileName(path);
    if (!output->file.open(QIODevice::WriteOnly)) {
        reply.post(fail(writeError(output->file)));
        return;
    }
    output->file.write(asJson ? "" : ByteOrderMark);
    output->writer.emplace(output->file, asJson);
    writeNext(output, {runs.begin(), runs.end()}, reply);
}

} // namespace trainscope
