#pragma once

#include <QHash>
#include <QProcess>

namespace trainscope::test {

/// The real window on a saved workspace, in a process of its own so that it can be killed and measured.
class SoakWindow
{
public:
    struct Report
    {
        /// By log: the number of points, or -1 unless they are the steps from 1 on with the values that were printed.
        QHash<QString, int> points;
        QStringList openTransfers; ///< Each with its last error.
        bool getsInAlone = false;  ///< Every host is known to need no person.
    };

    struct Use
    {
        int threads = 0;
        int descriptors = 0;
        double mib = 0;
    };

    explicit SoakWindow(QString folder);
    ~SoakWindow();
    Q_DISABLE_COPY_MOVE(SoakWindow)

    void start();
    /// With SIGKILL. Returns false if it had ended already.
    bool kill();
    /// As when the user closes it. Returns whether it ended well.
    bool close();

    Report report();
    Use use() const;

    /// The main function of that process. It goes through the runs and tabs, and reports for each line of input.
    static int serve(const QString &folder);

private:
    QString m_folder;
    QProcess m_process;
};

} // namespace trainscope::test
