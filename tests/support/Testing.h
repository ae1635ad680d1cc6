#pragma once

#include "core/base/Reply.h"

#include <QMap>
#include <QTemporaryDir>
#include <QTest>

#include <memory>
#include <optional>

namespace trainscope::test {

/// Generous, since it is only ever used up by a failing test.
inline constexpr int Patience = 20'000;

QMap<QString, std::function<std::unique_ptr<QObject>()>> &testClasses();

#define TRAINSCOPE_TEST(Class)                                                                                         \
    static const auto registered##Class = testClasses().insert(#Class, [] { return std::make_unique<Class>(); });

#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, Patience)
#define EVENTUALLY_EQUAL(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, Patience)

/// Verifies that `text` holds `part`, and shows the text if not.
#define VERIFY_HAS(text, part)                                                                                         \
    do {                                                                                                               \
        const QString &whole = (text);                                                                                 \
        QVERIFY2(whole.contains(part), qUtf8Printable(whole));                                                         \
    } while (false)

/// Gives the process a home of its own, no agent and no display. Create it before the application.
class Sandbox
{
public:
    Sandbox();

private:
    QTemporaryDir m_home;
};

/// Sets an environment variable for as long as it lives.
class ScopedVariable
{
public:
    ScopedVariable(const char *name, const QString &value);
    ~ScopedVariable();
    Q_DISABLE_COPY_MOVE(ScopedVariable)

private:
    const char *m_name;
    QByteArray m_before;
};

/// Makes an asynchronous call and waits for its reply.
template<typename T, typename Call>
Result<T> await(Call call)
{
    QObject context;
    std::optional<Result<T>> result;
    call(Reply<T>(&context, [&result](Result<T> reply) { result = std::move(reply); }));
    return QTest::qWaitFor([&result] { return result.has_value(); }, Patience) ? *result : fail("No reply came.", {});
}

/// The error's text, or nothing for a success.
template<typename T>
QString errorText(const Result<T> &result)
{
    return result ? QString() : result.error().text();
}

/// These create the file's folder, and return its path.
QString writeFile(const QString &path, const QByteArray &content);
QString appendToFile(const QString &path, const QByteArray &content);
QByteArray readFile(const QString &path);
QString fixturePath(const QString &name);
/// An executable file for `sh`.
QString writeScript(const QString &path, const QByteArray &body);
/// A file of one of the packages that ./dev unpacks.
QString unpackedPath(const QString &name);
QByteArray randomBytes(qsizetype size, quint32 seed);
/// The relative paths of all files below `folder`, sorted.
QStringList filesIn(const QString &folder);
void copyFiles(const QString &from, const QString &to);
/// Makes the file, or all files in the folder, that many seconds old.
void backdate(const QString &path, int seconds);

struct ProgramResult
{
    int status = -1;
    QByteArray output;
    QString errors;
};

/// Runs a program to its end, while the event loop goes on.
ProgramResult runProgram(const QString &program, const QStringList &arguments, const QByteArray &input = {});
QString trainscopePath();

} // namespace trainscope::test
