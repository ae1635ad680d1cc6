#include "tests/support/Testing.h"

#include <QDateTime>
#include <QDir>
#include <QDirIterator>
#include <QFile>
#include <QFileInfo>
#include <QProcess>
#include <QRandomGenerator>
#include <QRegularExpression>

#include <sys/stat.h>

namespace trainscope::test {

namespace {

QString write(const QString &path, const QByteArray &content, QIODevice::OpenMode mode)
{
    QDir().mkpath(QFileInfo(path).absolutePath());
    QFile file(path);
    if (!file.open(mode) || file.write(content) != content.size())
        qFatal("Cannot write %s", qPrintable(path));
    return path;
}

} // namespace

QMap<QString, std::function<std::unique_ptr<QObject>()>> &testClasses()
{
    static QMap<QString, std::function<std::unique_ptr<QObject>()>> classes;
    return classes;
}

Sandbox::Sandbox()
{
    umask(022); // A test server may run as another user.
    for (const char *name : {"HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, m_home.path().toLocal8Bit());
    for (const char *name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "SSH_AUTH_SOCK", "SSH_ASKPASS", "SSH_ASKPASS_REQUIRE",
                             "DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "QT_QPA_PLATFORMTHEME",
                             "LANGUAGE", "KUBECONFIG", "KUBERNETES_SERVICE_HOST", "SLURM_CONF", "TMUX", "TMUX_PANE"})
        qunsetenv(name);
    static const QRegularExpression ofServices(R"(\A(AWS_|OBS_|HUAWEICLOUD_|TRAINSCOPE_NOTIFY|(https?|all)_proxy))",
                                               QRegularExpression::CaseInsensitiveOption);
    for (const QString &name : QProcessEnvironment::systemEnvironment().keys().filter(ofServices))
        qunsetenv(qPrintable(name));
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("APPDATA", m_home.path().toLocal8Bit());
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("TZ", "UTC");
}

QString writeFile(const QString &path, const QByteArray &content)
{
    return write(path, content, QIODevice::WriteOnly);
}

QString appendToFile(const QString &path, const QByteArray &content)
{
    return write(path, content, QIODevice::Append);
}

QByteArray readFile(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QString fixturePath(const QString &name)
{
    return FIXTURES_FOLDER "/" + name;
}

ScopedVariable::ScopedVariable(const char *name, const QString &value)
    : m_name(name)
    , m_before(qgetenv(name))
{
    qputenv(name, value.toLocal8Bit());
}

ScopedVariable::~ScopedVariable()
{
    m_before.isNull() ? qunsetenv(m_name) : qputenv(m_name, m_before);
}

QString writeScript(const QString &path, const QByteArray &body)
{
    chmod(qPrintable(writeFile(path, "#!/bin/sh\n" + body + '\n')), 0755);
    return path;
}

QString unpackedPath(const QString &name)
{
    const QString path = SERVERS_FOLDER "/" + name;
    if (!QFile::exists(path))
        qFatal("%s is not unpacked. Run ./dev test once.", qPrintable(name));
    return path;
}

QByteArray randomBytes(qsizetype size, quint32 seed)
{
    QByteArray bytes(size + 4, Qt::Uninitialized);
    QRandomGenerator(seed).fillRange(reinterpret_cast<quint32 *>(bytes.data()), bytes.size() / 4);
    bytes.truncate(size);
    return bytes;
}

QStringList filesIn(const QString &folder)
{
    QStringList paths;
    for (QDirIterator files(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();)
        paths += QDir(folder).relativeFilePath(files.next());
    paths.sort();
    return paths;
}

void copyFiles(const QString &from, const QString &to)
{
    for (const QString &name : filesIn(from))
        writeFile(to + u'/' + name, readFile(from + u'/' + name));
}

void backdate(const QString &path, int seconds)
{
    for (const QString &name : filesIn(path))
        backdate(path + u'/' + name, seconds);
    if (QFile file(path); QFileInfo(path).isFile() && file.open(QIODevice::ReadWrite))
        file.setFileTime(QDateTime::currentDateTime().addSecs(-seconds), QFileDevice::FileModificationTime);
}

ProgramResult runProgram(const QString &program, const QStringList &arguments, const QByteArray &input)
{
    QProcess process;
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool ended = QTest::qWaitFor([&process] { return process.state() == QProcess::NotRunning; }, 4 * Patience);
    const bool exited = ended && process.error() == QProcess::UnknownError;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

QString trainscopePath()
{
    return QCoreApplication::applicationDirPath() + "/trainscope";
}

} // namespace trainscope::test
