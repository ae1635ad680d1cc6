#include "tests/support/Commands.h"
#include "tests/support/Encoders.h"
#include "tests/support/MlflowStores.h"
#include "tests/support/SshServer.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"
#include "tests/support/TrackerFiles.h"
#include "widgets/media/MediaGrid.h"
#include "widgets/media/MediaPainter.h"
#include "widgets/media/MediaViewer.h"

#include <QBuffer>
#include <QJsonArray>
#include <QPlainTextEdit>
#include <QSlider>
#include <QTabBar>

#include <cfloat>

namespace trainscope::test {

class MediaTest : public QObject
{
    Q_OBJECT

    static QByteArray png(const QColor &color, QSize size = {8, 8})
    {
        QImage image(size, QImage::Format_Mono);
        image.setColorTable({color.rgb(), color.rgb()});
        image.fill(0);
        QBuffer buffer;
        image.save(&buffer, "png");
        return buffer.data();
    }

    static bool hasMediaTab(TestWindow &ui)
    {
        for (const QTabBar *bar : ui.window().findChildren<QTabBar *>()) {
            for (int tab = 0; tab < bar->count(); ++tab) {
                if (bar->tabText(tab) == "Media" && bar->isTabVisible(tab))
                    return true;
            }
        }
        return false;
    }

    /// A line for each card: its name, its run, its step, and each item's colour, caption, text or problem.
    static QString cards(TestWindow &ui)
    {
        if (hasMediaTab(ui))
            ui.showTab("Media");
        const auto *grid = ui.find<MediaGrid>();
        QString text;
        for (const MediaCell &cell : grid ? grid->cells() : QList<MediaCell>()) {
            const MediaCache::Shown shown = grid->shownIn(cell);
            QStringList words = {cell.name, cell.runName,
                                 shown.step == MediaSeries::NoStep ? QString() : QString::number(shown.step),
                                 mediaPainter::absenceOf(cell, shown)};
            for (const MediaCache::Loaded &item : shown.items)
                words +=
                    {item.image.isNull() ? QString() : item.image.pixelColor(0, 0).name(), item.text, item.problem};
            words.removeAll(QString());
            text += words.join(u'|') + u'\n';
        }
        return text;
    }

    static QByteArray wandbImage(qint64 step, const QByteArray &path)
    {
        return wandbRow(
            step, {{"img|_type", "\"image-file\""}, {"img|path", '"' + path + '"'}, {"img|caption", "\"a cat\""}});
    }

private slots:
    void theSliderGoesThroughStepsWithRunsSideBySide()
    {
        const QTemporaryDir profile;
        const QString first = writeFile(
            profile.filePath("a/events.out.tfevents.1.box"),
            eventFileHeader() + imageEvent("samples", 10, png(Qt::red)) + imageEvent("samples", 20, png(Qt::green))
                + tensorEvent("notes/text_summary", 20, "text", Proto().bytes(8, "<b>bold</b>")));
        // TensorFlow names the plugin only once. This file is compressed, too.
        const Proto pair = Proto().bytes(8, "8").bytes(8, "8").bytes(8, png(Qt::blue)).bytes(8, png(Qt::white));
        writeFile(profile.filePath("b/events.out.tfevents.1.box.gz"),
                  gzipped(eventFileHeader() + tensorEvent("samples", 5, "images", pair)
                          + tensorEvent("samples", 15, {}, pair)));

        std::optional<TestWindow> ui(profile.path());
        const Run &plain = ui->open(writeFile(profile.filePath("plain.log"), lossLines(1, 3)));
        EVENTUALLY(plain.isSettled());
        QVERIFY(!hasMediaTab(*ui));

        ui->open(profile.filePath("b"));
        ui->open(profile.filePath("a"));
        EVENTUALLY_EQUAL(
            cards(*ui),
            "samples|a|20|#00ff00\nsamples|b|15|#0000ff|#ffffff\nnotes|a|20|<b>bold</b>\nnotes|b|This run has none.\n");
        appendToFile(first, imageEvent("samples", 30, png(Qt::black)));
        EVENTUALLY(cards(*ui).startsWith("samples|a|30|#000000\n"));

        ui->find<QSlider>("Step")->setValue(1);
        const QString atTen = "samples|a|10|#ff0000\nsamples|b|5|#0000ff|#ffffff\nnotes|a|It begins at step "
                              "20.\nnotes|b|This run has none.\n";
        EVENTUALLY_EQUAL(cards(*ui), atTen);

        // They come from the store this time.
        ui.emplace(profile.path());
        ui->open(profile.filePath("a"));
        EVENTUALLY(cards(*ui).startsWith("samples|a|30|#000000\nsamples|b|15|#0000ff|#ffffff\n"));
        QVERIFY(ui->click("Ticked runs beside it") && ui->enter("Filter media", "NOT"));
        EVENTUALLY_EQUAL(cards(*ui), "notes|20|<b>bold</b>\n");
    }

    void theViewerZoomsAndShowsTextAsItIs()
    {
        const QTemporaryDir profile;
        TestWindow ui(profile.path());
        ui.open(writeFile(profile.filePath("events.out.tfevents.1.box"),
                          eventFileHeader() + imageEvent("samples", 1, png(Qt::red))
                              + tensorEvent("notes", 1, "text", Proto().bytes(8, "<img src=x> **a**"))));
        EVENTUALLY(cards(ui).contains("#ff0000"));

        auto *grid = ui.find<MediaGrid>();
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, {50, 50});
        const auto *viewer = ui.find<MediaViewer>();
        QCOMPARE(viewer->windowTitle(), "samples");
        auto *pane = ui.find<MediaPane>();
        EVENTUALLY_EQUAL(pane->grab().toImage().pixelColor(pane->rect().center()), QColor(Qt::red));
        QVERIFY(ui.click("Zoom in"));
        QCOMPARE(viewer->zoom().factor, 1.5);
        QCOMPARE(viewer->zoom().corner, QPointF(1, 1) / 6);
        QVERIFY(ui.click("Fit"));
        QCOMPARE(viewer->zoom().corner, QPointF());

        QTest::keyClick(grid, Qt::Key_Right);
        QTest::keyClick(grid, Qt::Key_Return);
        EVENTUALLY(ui.find<QPlainTextEdit>("Text"));
        QCOMPARE(ui.find<QPlainTextEdit>("Text")->toPlainText(), "<img src=x> **a**");
    }

#ifdef Q_OS_UNIX
    void aTrackersFilesComeFromTheHostAndStayOnceSeen()
    {
        SshServer server;
        const QString folder = server.home() + "/run";
        writeFile(folder + "/files/media/images/a.png", png(Qt::red));
        writeFile(folder + "/files/media/images/b.png", png(Qt::green));
        writeFile(server.home() + "/private.png", png(Qt::blue));
        writeFile(folder + "/run-a.wandb",
                  wandbFile({wandbImage(1, "../../private.png"), wandbImage(2, "media/images/a.png"),
                             wandbImage(3, "media/images/b.png")}));

        const QTemporaryDir profile;
        std::optional<TestWindow> ui(profile.path());
        ui->window().select(&ui->workspace().addRun({server.target(), folder}));
        EVENTUALLY_EQUAL(cards(*ui), "img|3|#00ff00|a cat\n");
        ui->find<QSlider>("Step")->setValue(0);
        EVENTUALLY(cards(*ui).contains("leads out of the run's folder"));

        server.stop();
        ui.emplace(profile.path());
        EVENTUALLY_EQUAL(cards(*ui), "img|3|#00ff00|a cat\n");
        ui->find<QSlider>("Step")->setValue(1);
        EVENTUALLY(cards(*ui).contains("It is only on the host."));
    }
#endif

    void picturesInTheRunsFolderAreMedia()
    {
        const QTemporaryDir profile;
        const QString folder = profile.filePath("run");
        writeFile(folder + "/train.log", lossLines(1, 3));
        for (const char *name : {"results.png", "val_batch0_pred.JPG", "samples/epoch_002.png", "samples/epoch_010.png",
                                 "data/cat.png", "z_class_0.png", "z_class_1.png", "z_fake_500.png", "z_fake_1000.png"})
            writeFile(folder + u'/' + QString::fromUtf8(name), png(Qt::red));
        const auto entry = [](const QString &name, const QJsonArray &steps) {
            return QJsonObject{{"name", name}, {"kind", "image"}, {"steps", steps}};
        };
        QCOMPARE(metricsOf(folder).value("media").toArray(),
                 (QJsonArray{entry("results.png", {}), entry("samples/epoch_*.png", {2, 10}),
                             entry("val_batch0_pred.JPG", {}), entry("z_class_0.png", {}), entry("z_class_1.png", {}),
                             entry("z_fake_*.png", {500, 1000})}));

        TestWindow ui(profile.path());
        ui.open(folder);
        EVENTUALLY(cards(ui).startsWith("results.png|#ff0000\nsamples/epoch_*.png|10|#ff0000\n"));
        writeFile(folder + "/results.png", png(Qt::green, {900, 900}));
        EVENTUALLY(cards(ui).startsWith("results.png|#00ff00\n"));

        ui.open(folder + "/results.png");
        EVENTUALLY(cards(ui).startsWith("results.png|results.png|#00ff00\n"));
    }

    void theArtifactsOfAnMlflowRunAreFoundBesideItsDatabase()
    {
        const QTemporaryDir project;
        MlflowWriter writer(project.filePath("mlflow.db"));
        QVERIFY(writer.addRun(1, "a") && writer.addLosses(1, 1, 3) && writer.addRun(2, "b"));
        for (int run = 1; run <= 2; ++run)
            writeFile(project.filePath("mlruns/1/" + mlflowId(run) + "/artifacts/images/seen%step%"
                                       + QString::number(run) + "%timestamp%17%a.png"),
                      png(Qt::red));
        QCOMPARE(metricsOf(project.filePath("mlflow.db#a")).value("media").toArray(),
                 (QJsonArray{QJsonObject{{"name", "seen"}, {"kind", "image"}, {"steps", QJsonArray{1}}}}));
    }

    void badImagesSayWhy()
    {
        const QTemporaryDir profile;
        TestWindow ui(profile.path());
        ui.open(
            writeFile(profile.filePath("events.out.tfevents.1.box"),
                      eventFileHeader() + imageEvent("cut", 1, png(Qt::red, {500, 500}).chopped(30))
                          + imageEvent("huge", 1, png(Qt::red, {8000, 8000}))
                          + imageEvent("vector", 1, "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>")));
        EVENTUALLY_EQUAL(cards(ui), "cut|1|The image is damaged, or is still being written.\n"
                                    "huge|1|The image has 8000 × 8000 pixels, and the limit is 40 million.\n"
                                    "vector|1|It is no PNG, JPEG, GIF or BMP image.\n");
    }

    void aStepThatWasLoggedAgainShowsTheLaterItems()
    {
        const QTemporaryDir profile;
        TestWindow ui(profile.path());
        ui.open(writeFile(profile.filePath("events.out.tfevents.1.box"),
                          eventFileHeader() + imageEvent("a", 2, png(Qt::red)) + imageEvent("a", 1, png(Qt::red))
                              + imageEvent("a", 2, png(Qt::green))));
        EVENTUALLY_EQUAL(cards(ui), "a|2|#00ff00\n");
    }

    void allFormsOfAHistogramAgree()
    {
        const QTemporaryDir profile;
        const QString folder = profile.filePath("run");
        const Proto rows = Proto().integer(1, 2).numbers(6, {-1, 0, 3, 0, 3, 1});
        const Proto buckets = Proto()
                                  .message(1, Proto().number(1, -1).number(2, 1).integer(3, 3))
                                  .message(1, Proto().number(2, 3).integer(3, 1));
        writeFile(folder + "/events.out.tfevents.1.box",
                  eventFileHeader() + histogramEvent("legacy", 1, -1, 3, {-5, 0, DBL_MAX}, {0, 3, 1})
                      + tensorEvent("tensor", 1, "histograms", rows));
        writeFile(folder + "/events.out.events.summary.1700000000.0.box_MS",
                  eventRecord(Proto().bytes(3, "MindSpore.Event:1").data())
                      + summaryEvent(1, Proto().bytes(1, "mindspore").message(9, buckets)));
        writeFile(folder + "/run-a.wandb", wandbFile({wandbRow(1, {{"wandb|_type", "\"histogram\""},
                                                                   {"wandb|bins", "[-1, 0, 3]"},
                                                                   {"wandb|values", "[3, 1]"}})}));

        TestWindow ui(profile.path());
        ui.open(folder);
        EVENTUALLY_EQUAL(cards(ui), "legacy|1\nmindspore|1\ntensor|1\nwandb|1\n");
        const auto *grid = ui.find<MediaGrid>();
        for (const MediaCell &cell : grid->cells()) {
            QCOMPARE(grid->shownIn(cell).items.value(0).histogram, (Histogram{{-1, 0, 3}, {0, 3, 1}}));
            const HistogramHistory history = HistogramHistory::read(cell.index->sources, *cell.series);
            QCOMPARE(history.columns.front().shares.front(), 0.75 / 16);
            QCOMPARE(history.columns.front().shares.back(), 0.25 / 48);
        }
    }
};

TRAINSCOPE_TEST(MediaTest)

} // namespace trainscope::test

#include "MediaTest.moc"
