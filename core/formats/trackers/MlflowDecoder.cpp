#include "core/formats/trackers/MlflowDecoder.h"

#include "core/base/Encoding.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"

namespace trainscope {

namespace {

const QString MlflowName = QStringLiteral("MLflow");

QString shortText(const QByteArray &bytes)
{
    return printable(decodeText(viewOf(bytes)).left(300));
}

} // namespace

MlflowDecoder::MlflowDecoder(const Context &context)
    : m_run(context, MlflowName)
{}

void MlflowDecoder::feed(std::string_view bytes)
{
    while (!bytes.empty()) {
        const std::size_t end = bytes.find('\n');
        m_openLine += bytes.substr(0, std::min(end, MaxLineBytes - m_openLine.size()));
        if (end == bytes.npos)
            break;

        if (const std::optional<MlflowLine> line = MlflowLine::parse(m_openLine))
            read(*line);
        m_openLine.clear();
        bytes.remove_prefix(end + 1);
    }
    m_run.report();
}

void MlflowDecoder::finish()
{
    m_openLine.clear();
    m_run.finish();
}

void MlflowDecoder::read(const MlflowLine &line)
{
    switch (line.kind) {
    case MlflowLine::Kind::Run:
        m_run.labels() = {MlflowName, shortText(line.value)};
        m_run.begin(Unknown);
        break;
    case MlflowLine::Kind::Metric:
        if (const std::optional<MlflowPoint> point = MlflowPoint::parse(line.value)) {
            m_run.series().add(viewOf(line.key), point->step, double(point->milliseconds) / 1000, point->value);
        } else if (!line.value.trimmed().isEmpty()) {
            m_run.writer().notice(
                Tr::tr("The MLflow metric \"%1\" has damaged lines, which were passed over.").arg(shortText(line.key)));
        }
        break;
    case MlflowLine::Kind::Param:
        m_run.writer().setSetting(shortText(line.key), shortText(line.value), true);
        break;
    case MlflowLine::Kind::Label:
        readLabel(line);
        break;
    }
}

void MlflowDecoder::readLabel(const MlflowLine &line)
{
    if (line.key == MlflowLine::Name)
        m_run.labels().name = shortText(line.value);
    if (line.key == MlflowLine::Experiment && line.value != "Default") {
        m_run.labels().project = shortText(line.value);
        m_run.labels().tags = {m_run.labels().project};
    }
    if (line.key != MlflowLine::Status)
        return;

    if (line.value == "FINISHED")
        m_run.endWell();
    else if (line.value == "FAILED")
        m_run.endBadly({Cause::Kind::Exception, Tr::tr("%1 has recorded that the run failed.").arg(MlflowName)});
    else if (line.value == "KILLED")
        m_run.endBadly({Cause::Kind::Interrupted, Tr::tr("%1 has recorded that the run was stopped.").arg(MlflowName)});
    else
        m_run.begin(Unknown);
}

} // namespace trainscope
