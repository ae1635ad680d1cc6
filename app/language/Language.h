#pragma once

#include <QString>

/// The language of the interface. Main thread, once the application exists.
namespace trainscope::language {

inline const QString System = QStringLiteral("system");
inline const QString English = QStringLiteral("en");
inline const QString Chinese = QStringLiteral("zh_CN");

/// The first of the user's languages, as QLocale::uiLanguages() gives them, that there is a translation for.
QString chooseAmong(const QStringList &preferred);

/// Has texts translated from now on, Qt's own too. An id that is not known stands for System. Returns the language.
QString apply(const QString &id);

} // namespace trainscope::language
