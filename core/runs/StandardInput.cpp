#include "core/runs/StandardInput.h"

#include "core/base/Platform.h"

namespace trainscope {

void readStandardInput(QObject *context, const LogFeed::Sink &sink)
{
    // Reading blocks for as long as the writer likes, so it must not hold one of the shared threads.
    static auto *const pool = new QThreadPool;
    const auto take = [context, sink](const Result<QByteArray> &bytes) {
        const auto proceed = [context, sink, more = !bytes->isEmpty()](const Result<> &) {
            if (more)
                readStandardInput(context, sink);
        };
        sink({*bytes}, {context, proceed});
    };
    runInBackground([] { return platform::readStandardInput(LogFeed::ChunkBytes); }, Reply<QByteArray>(context, take),
                    pool);
}

} // namespace trainscope
