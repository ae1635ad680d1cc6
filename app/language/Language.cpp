#include "app/language/Language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace trainscope::language {

namespace {

/// Translators are kept for good, since another thread may be reading one.
void setInstalled(bool installed, const QString &name, const QString &folder)
{
    auto *translator = QCoreApplication::instance()->findChild<QTranslator *>(name);
    if (!translator && installed) {
        translator = new QTranslator(QCoreApplication::instance());
        translator->setObjectName(name);
        if (!translator->load(name, folder))
            return; // Qt's own are a package of their own on some systems.
    }
    QCoreApplication::removeTranslator(translator);
    if (installed)
        QCoreApplication::installTranslator(translator);
}

} // namespace

QString chooseAmong(const QStringList &preferred)
{
    for (const QString &name : preferred) {
        const QLocale::Language language = QLocale(name).language();
        if (language == QLocale::Chinese || language == QLocale::English)
            return language == QLocale::Chinese ? Chinese : English;
    }
    return English;
}

QString apply(const QString &id)
{
    const QString chosen = id == English || id == Chinese ? id : chooseAmong(QLocale::system().uiLanguages());
    setInstalled(chosen == Chinese, "qtbase_" + Chinese, QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    setInstalled(chosen == Chinese, "trainscope_" + Chinese, ":/translations");
    return chosen;
}

} // namespace trainscope::language
