#pragma once

#include "widgets/common/Banner.h"

namespace trainscope {

/// Things that happened, the newest first. It floats over the lower right corner of its parent, so it moves nothing.
/// Dismissing one shows the one before.
class NoticeBanner : public QFrame
{
    Q_OBJECT

public:
    explicit NoticeBanner(QWidget *parent);

    void post(Banner::Level level, const Error &message);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void showFirst();
    void place();

    Banner *m_banner;
    QList<Banner::Content> m_waiting;
};

} // namespace trainscope
