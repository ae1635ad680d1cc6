#include "widgets/common/NoticeBanner.h"
#include "tests/support/Testing.h"

#include <QLabel>

namespace trainscope::test {

class NoticeBannerTest : public QObject
{
    Q_OBJECT

private slots:
    void aLongerNoticeIsShownWhole()
    {
        QWidget window;
        window.resize(900, 600);
        auto *notices = new NoticeBanner(&window);
        window.show();
        notices->post(Banner::Level::Notice, {"First", "Short."});
        QCoreApplication::processEvents();
        notices->post(Banner::Level::Notice, {"Second", QStringLiteral("Many words. ").repeated(20)});

        const auto isWhole = [](const QLabel *label) {
            return label->height() >= label->heightForWidth(label->width());
        };
        EVENTUALLY(std::ranges::all_of(notices->findChildren<QLabel *>(), isWhole));
        QVERIFY(window.rect().contains(notices->geometry()));
    }
};

TRAINSCOPE_TEST(NoticeBannerTest)

} // namespace trainscope::test

#include "NoticeBannerTest.moc"
