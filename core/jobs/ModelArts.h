#pragma once

#include "core/host/Host.h"

namespace trainscope {

/// Knows whether a host is an instance or a job of Huawei's ModelArts, and which of its folders outlive it. Main
/// thread.
class ModelArts : public QObject
{
    Q_OBJECT

public:
    explicit ModelArts(Host &host);

    /// A warning about the first of the paths that will not survive the instance, if any.
    std::optional<Error> warningAbout(const QStringList &paths);

private:
    Host &m_host;
    bool m_hasAsked = false;
    QString m_home; ///< Empty on any other host.
    QStringList m_lasting;
};

} // namespace trainscope
