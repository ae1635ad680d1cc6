#pragma once

#include "widgets/common/Banner.h"

namespace trainscope {

/// Things that happened, the newest first. Dismissing one shows the one before.
class NoticeBanner : public Banner
{
    Q_OBJECT

public:
    explicit NoticeBanner(QWidget *parent = nullptr);

    void post(Level level, const Error &message);

private:
    QList<Content> m_waiting;
};

} // namespace trainscope
