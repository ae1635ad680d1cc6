#include "core/base/Platform.h"
#include "core/ssh/Askpass.h"
#include "tests/support/Testing.h"

#include <QApplication>

namespace {

/// Runs the test class named by the first argument. The other arguments go to Qt Test.
int runTests(int argc, char *argv[])
{
    const trainscope::test::Sandbox sandbox;
    const QApplication application(argc, argv);
    QStringList arguments = QApplication::arguments();
    const auto &classes = trainscope::test::testClasses();
    if (arguments.size() < 2 || !classes.contains(arguments[1])) {
        qCritical().noquote() << "Name one of:" << classes.keys().join(u' ');
        return 2;
    }
    const std::unique_ptr<QObject> test = classes[arguments.takeAt(1)]();
    return QTest::qExec(test.get(), arguments);
}

} // namespace

int main(int argc, char *argv[])
{
    if (trainscope::Askpass::isHelper(argc))
        return trainscope::Askpass::runHelper(argc, argv);

    const int status = runTests(argc, argv);
#ifdef Q_OS_WIN // Elsewhere, the leak sanitizer needs the usual exit.
    trainscope::platform::exitAtOnce(status);
#endif
    return status;
}
