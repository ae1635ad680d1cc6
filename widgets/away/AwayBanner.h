#pragma once

#include "widgets/common/Banner.h"

namespace trainscope {

class Watchman;
class Workspace;

/// Shows on every page that a host is about to be switched off, or that alerts are not getting through.
class AwayBanner : public Banner
{
    Q_OBJECT

public:
    AwayBanner(Workspace &workspace, Watchman &watchman);

private:
    void refresh();

    Workspace &m_workspace;
    Watchman &m_watchman;
};

} // namespace trainscope
