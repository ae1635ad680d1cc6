#include "app/cli/Command.h"
#include "app/cli/HostConnection.h"
#include "app/cli/Terminal.h"
#include "app/cli/TerminalPrompter.h"
#include "core/cloud/BucketFiles.h"
#include "core/sources/Address.h"
#include "core/ssh/SshHost.h"
#include "core/transfers/TransferText.h"

#include <QCommandLineOption>
#include <QDir>
#include <QFileInfo>

namespace trainscope::cli {

using namespace std::chrono_literals;

namespace {

/// Reconnections in a row that may bring nothing, once the host has been reached.
constexpr int Patience = 8;

std::chrono::milliseconds waitAfter(int fruitlessAttempts)
{
    return std::min<std::chrono::milliseconds>(250ms * (1 << fruitlessAttempts), 30s);
}

QString progressOf(const Transfer &transfer)
{
    constexpr int Width = 24;
    const Transfer::Record &record = transfer.record();
    const auto filled = int(record.total > 0 ? Width * double(record.done) / double(record.total) : 0);
    return u'[' + QString(filled, u'#').leftJustified(Width) + "] " + describeProgress(transfer);
}

int printReceipt(const Receipt &receipt)
{
    for (const QString &path : receipt.leftOut)
        warn(Tr::tr("%1 was left out: it is a link to a folder or to nothing, or a special file.").arg(path));
    for (const auto &[from, to] : receipt.renamed.asKeyValueRange())
        warn(Tr::tr("%1 is saved as %2, since it cannot have its own name here.")
                 .arg(from, QDir::toNativeSeparators(to)));
    if (!receipt.conflicts.isEmpty())
        return report(
            {describeConflicts(receipt), Tr::tr("Nothing was replaced. Add --overwrite, or choose another folder.")});
    Output output;
    output.write(describeReceipt(receipt).toUtf8() + '\n');
    return output.finish();
}

int copy(const Address &place, const CopyRequest &request)
{
    TerminalPrompter prompter;
    const std::unique_ptr<Host> made = HostConnection::makeHost(place, prompter);
    Host &host = *made;
    auto *ssh = qobject_cast<SshHost *>(&host);
    Transfer transfer({.request = request});
    bool wasReached = false;
    QObject::connect(&transfer, &Transfer::progressed, &transfer, [&] { showProgress(progressOf(transfer)); });
    QObject::connect(&transfer, &Transfer::stateChanged, &transfer, [&] {
        const Transfer::Record &record = transfer.record();
        if (record.state == Transfer::State::Running)
            return;
        showProgress({});
        const bool hasLoggedIn = ssh && ssh->login().way().getsInAlone;
        wasReached = wasReached || hasLoggedIn || transfer.fruitlessAttempts() == 0;
        if (!record.error) {
            QCoreApplication::exit(printReceipt(record.receipt));
        } else if (ssh && ssh->adaptTo(*record.error)) {
            QTimer::singleShot(0, &transfer, [&] { transfer.start(host); });
        } else if (record.error->kind == Error::Kind::Unreachable && wasReached
                   && transfer.fruitlessAttempts() < Patience) {
            warn(record.error->cause + u' ' + Tr::tr("Reconnecting."));
            QTimer::singleShot(waitAfter(transfer.fruitlessAttempts()), &transfer, [&] { transfer.start(host); });
        } else {
            const QString resume = record.done > 0 && record.done < record.total
                                       ? u' ' + Tr::tr("The same command then resumes.")
                                       : QString();
            QCoreApplication::exit(report({record.error->cause, record.error->remedy + resume}));
        }
    });
    if (ssh) { // A transfer makes its own connection.
        transfer.start(host);
        return QCoreApplication::exec();
    }
    QObject::connect(&host, &Host::statusChanged, &transfer, [&] {
        if (host.isLive())
            transfer.start(host);
        else if (host.status().error)
            QCoreApplication::exit(report(*host.status().error));
    });
    host.open();
    return QCoreApplication::exec();
}

Result<Address> remoteOperand(const QCommandLineParser &parser, const QString &text)
{
    return Address::parse(text, sshConfigOf(parser)).and_then([&text](const Address &source) {
        return source.host || (source.cloud && source.cloud->isBucket())
                   ? Result<Address>(source)
                   : fail(Tr::tr("\"%1\" names no host.").arg(text), Tr::tr("Write it as HOST:PATH."));
    });
}

Error tooFewOperands(const QString &command)
{
    return {Tr::tr("\"%1\" takes one or more sources, and a destination.").arg(command),
            Tr::tr("See \"trainscope %1 --help\".").arg(command)};
}

int runGet(const QCommandLineParser &parser, const QStringList &operands)
{
    if (operands.size() < 2 || operands.back().isEmpty())
        return report(tooFewOperands("get"), WrongUsage);
    if (looksRemote(operands.back()) && !QFileInfo::exists(operands.back()))
        return report({Tr::tr("The destination must be on this computer."),
                       Tr::tr("Start a local name that holds a colon with \"./\".")},
                      WrongUsage);
    CopyRequest request{.destination = QDir::cleanPath(QDir().absoluteFilePath(operands.back())),
                        .mayRename = !QDir::fromNativeSeparators(operands.back()).endsWith(u'/'),
                        .asTar = parser.isSet("tar"),
                        .verifies = !parser.isSet("no-verify"),
                        .replaces = parser.isSet("overwrite")};
    std::optional<Address> place;
    for (const QString &operand : operands.first(operands.size() - 1)) {
        const Result<Address> source = remoteOperand(parser, operand);
        if (!source)
            return report(source.error(), WrongUsage);
        if (place && (place->host != source->host || place->cloud != source->cloud))
            return report({Tr::tr("The sources are on different hosts."), Tr::tr("Run \"get\" once for each host.")},
                          WrongUsage);
        place = *source;
        request.sources += source->path;
    }
    return copy(*place, request);
}

int runPut(const QCommandLineParser &parser, const QStringList &operands)
{
    const Result<Address> folder =
        operands.size() < 2 ? fail(tooFewOperands("put")) : remoteOperand(parser, operands.back());
    if (!folder)
        return report(folder.error(), WrongUsage);
    if (folder->cloud)
        return report(BucketFiles::readOnly(), WrongUsage);
    return copy(*folder, {.isUpload = true,
                          .sources = operands.first(operands.size() - 1),
                          .destination = folder->path,
                          .verifies = !parser.isSet("no-verify"),
                          .replaces = parser.isSet("overwrite")});
}

QList<QCommandLineOption> copyOptions()
{
    return {{"no-verify", Tr::tr("Check sizes only, not SHA-256.")},
            {"overwrite", Tr::tr("Replace files that have other content.")},
            sshConfigOption()};
}

} // namespace

Command getCommand()
{
    return {"get",
            "HOST:PATH... DEST",
            Tr::tr("Download files or folders; run it again to resume."),
            copyOptions() << QCommandLineOption("tar", Tr::tr("Save each folder as one tar file.")),
            runGet,
            {"DEST", Tr::tr("A local folder, or the new name of a single file.")}};
}

Command putCommand()
{
    return {"put",
            "PATH... HOST:DIR",
            Tr::tr("Upload files or folders; run it again to resume."),
            copyOptions(),
            runPut,
            {"HOST:DIR", Tr::tr("The folder on the host, which is made if need be.")}};
}

} // namespace trainscope::cli
