#include "core/formats/trackers/SwanLabDecoder.h"

#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/formats/Protobuf.h"
#include "core/formats/trackers/PythonJson.h"

#include <QJsonArray>
#include <QJsonObject>

namespace trainscope {

using namespace proto;

namespace {

const QString SwanLabName = QStringLiteral("SwanLab");
/// In place of a column's type, for readings of the hardware.
const QString System = QStringLiteral("SYSTEM");
constexpr int FirstProtobufVersion = 2;

enum SwanLabField { Start = 10, Finish = 11, ColumnField = 12, Scalar = 13, Media = 14, Log = 16 };
enum State { Finished = 1, Crashed = 2, Aborted = 3 };
enum ColumnClass { SystemClass = 2 };
enum ColumnType { ImageType = 2, TextType = 4 };

double timeOf(const QJsonValue &text)
{
    const QDateTime time = QDateTime::fromString(text.toString(), Qt::ISODateWithMs);
    return time.isValid() ? double(time.toMSecsSinceEpoch()) / 1000 : Unknown;
}

Cause crash()
{
    return {Cause::Kind::Exception, Tr::tr("%1 has recorded that the run failed.").arg(SwanLabName)};
}

} // namespace

SwanLabDecoder::SwanLabDecoder(const Context &context)
    : m_run(context, SwanLabName)
    , m_log(context.writer, {SwanLabName, ":SWL\xd6\xe1", FirstProtobufVersion},
            std::bind_front(&SwanLabDecoder::readRecord, this))
{
    context.writer.state().isBuffered = true;
}

void SwanLabDecoder::feed(std::string_view bytes)
{
    m_log.feed(bytes);
    m_run.report();
}

void SwanLabDecoder::finish()
{
    m_log.finish();
    m_run.finish();
}

void SwanLabDecoder::readRecord(std::string_view record)
{
    if (m_log.version() >= FirstProtobufVersion)
        readProtobuf(record);
    else
        readJson(record);
}

void SwanLabDecoder::readProtobuf(std::string_view record)
{
    for (Message fields = messageOf(record); fields.next();) {
        switch (fields.tag_and_type()) {
        case bytesField(Start): {
            const Message run = fields.get_message();
            m_run.labels() = {SwanLabName,     textAt(run, 10), textAt(run, 4), textAt(run, 7),
                              textsAt(run, 6), textAt(run, 5),  textAt(run, 1)};
            m_run.begin(timeAt(run, 12));
            break;
        }
        case bytesField(Finish):
            readFinish(takeBytes(fields));
            break;
        case bytesField(ColumnField):
            if (const Message column = fields.get_message(); integerAt(column, 1) == SystemClass)
                noteColumn(textAt(column, 3), System);
            break;
        case bytesField(Scalar): {
            const Message scalar = fields.get_message();
            addScalar(textAt(scalar, 1), integerAt(scalar, 2), timeAt(scalar, 4), doubleAt(messageAt(scalar, 5), 1));
            break;
        }
        case bytesField(Media):
            readMedia(takeBytes(fields));
            break;
        case bytesField(Log):
            m_run.printLine(bytesAt(fields.get_message(), 1));
            break;
        default:
            fields.skip();
        }
    }
}

void SwanLabDecoder::readFinish(std::string_view bytes)
{
    const Message finish = messageOf(bytes);
    if (const std::string_view error = bytesAt(finish, 2); !error.empty())
        m_run.printLine(error);

    const qint64 state = integerAt(finish, 1);
    if (state == Finished)
        m_run.endWell();
    else if (state == Crashed)
        m_run.endBadly(crash());
    else if (state == Aborted)
        m_run.endBadly(
            {Cause::Kind::Interrupted, Tr::tr("%1 has recorded that the run was stopped.").arg(SwanLabName)});
}

void SwanLabDecoder::readMedia(std::string_view bytes)
{
    const Message media = messageOf(bytes);
    const qint64 type = integerAt(media, 3);
    if (type != ImageType && type != TextType)
        return;

    const QString folder = type == ImageType ? QStringLiteral("media/image/") : QStringLiteral("media/text/");
    for (const std::string_view item : allAt(messageAt(media, 5), 1)) {
        m_run.addMediaFile(textAt(media, 1), type == ImageType ? MediaForm::PictureFile : MediaForm::TextFile,
                           integerAt(media, 2), folder + textAt(messageOf(item), 1), textAt(messageOf(item), 4));
    }
}

void SwanLabDecoder::readJson(std::string_view record)
{
    const QJsonValue model = parsePythonJson(record);
    const QString type = model["model_type"].toString();
    const QJsonObject data = model["data"].toObject();

    if (type == "Header") {
        m_run.begin(timeOf(data["create_time"]));
    } else if (type == "Experiment") {
        m_run.labels() = {SwanLabName,
                          data["id"].toString(),
                          data["name"].toString(),
                          data["group"].toString(),
                          data["tags"].toVariant().toStringList(),
                          data["description"].toString()};
    } else if (type == "Column") {
        noteColumn(data["key"].toString(), data["cls"] == System ? System : data["column_type"].toString());
    } else if (type == "Scalar") {
        const QJsonValue metric = data["metric"];
        if (const std::optional<double> value = numberOf(metric["data"]))
            addScalar(data["key"].toString(), data["step"].toInteger(), timeOf(metric["create_time"]), *value);
    } else if (type == "Media") {
        readJsonMedia(data);
    } else if (type == "Log") {
        m_run.printLine(data["message"].toString().toStdString());
    } else if (type == "Footer" && data["success"].toBool()) {
        m_run.endWell();
    } else if (type == "Footer") {
        m_run.endBadly(crash());
    }
}

void SwanLabDecoder::readJsonMedia(const QJsonObject &media)
{
    const QString key = media["key"].toString();
    const QString type = m_columnTypes.value(key);
    const qint64 step = media["step"].toInteger();
    const QJsonArray items = media["metric"]["data"].toArray();
    const QString folder = "media/" + media["kid"].toVariant().toString() + u'/';

    for (qsizetype i = 0; i < items.size(); ++i) {
        const QString caption = media["metric"]["more"][i]["caption"].toString();
        if (type == "IMAGE")
            m_run.addMediaFile(key, MediaForm::PictureFile, step, folder + items[i].toString(), caption);
        else if (type == "TEXT")
            m_run.writer().addMedia(key, MediaForm::Text, step, items[i].toString().toStdString());
    }
}

void SwanLabDecoder::noteColumn(const QString &key, const QString &type)
{
    if (m_columnTypes.size() < BatchWriter::MaxSeries)
        m_columnTypes.insert(key, type);
}

void SwanLabDecoder::addScalar(const QString &key, qint64 step, double time, double value)
{
    if (m_columnTypes.value(key) != System && !key.startsWith("__swanlab__"))
        m_run.series().add(key.toStdString(), step, time, value);
}

} // namespace trainscope
