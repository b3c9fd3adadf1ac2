// Policy: the library fills its caches of locale data, resources and class descriptions quietly (runtime/access.h).
//
// Each of these gives an equivalent result whichever thread came first, and writes only to the JDK's own tables and to
// new objects. Methods that use a formatter, a calendar or a stream are left out: a program may race on those.
#include "runtime/native.h"

#define QUIET(class_name, signature) \
    { class_name, signature, .section = SECTION_QUIET }

const NativeEntry library_caches_natives[] = {
    QUIET("java/util/Locale", "getInstance"),
    QUIET("java/util/Locale", "getDefault"),
    QUIET("java/util/Locale", "hashCode"),
    QUIET("java/util/Locale", "toLanguageTag"),
    QUIET("java/util/Currency", "*"),
    QUIET("java/util/ResourceBundle", "getBundleImpl"),
    QUIET("java/util/Formatter", "getDecimalFormatSymbols"),
    QUIET("java/util/Formatter$FormatSpecifier", "getZero"),
    QUIET("java/util/Calendar", "createCalendar"),
    QUIET("java/util/Calendar", "setWeekCountData"),
    QUIET("java/util/TimeZone", "getDefaultRef"),
    QUIET("java/text/DecimalFormatSymbols", "getInstance"),
    QUIET("java/text/DecimalFormatSymbols", "<init>"),
    QUIET("java/text/DateFormatSymbols", "getProviderInstance"),
    QUIET("java/text/DateFormatSymbols", "<init>"),
    QUIET("java/text/NumberFormat", "getInstance"),
    QUIET("java/text/DateFormat", "get"),
    QUIET("java/text/DecimalFormat", "<init>"),
    QUIET("java/text/SimpleDateFormat", "<init>"),
    QUIET("java/time/format/DateTimeTextProvider", "*"),
    QUIET("java/time/format/DecimalStyle", "of"),
    QUIET("java/time/temporal/WeekFields", "of"),
    QUIET("java/time/zone/ZoneRulesProvider", "getRules"),
    QUIET("java/time/zone/ZoneRules", "findTransitionArray"),
    QUIET("java/time/ZoneOffset", "ofTotalSeconds"),
    QUIET("sun/util/locale/provider/LocaleProviderAdapter", "*"),
    QUIET("sun/util/locale/provider/LocaleResources", "*"),
    QUIET("sun/util/locale/provider/LocaleServiceProviderPool", "*"),
    QUIET("sun/util/locale/provider/JRELocaleProviderAdapter", "*"),
    QUIET("sun/util/locale/provider/CalendarDataUtility", "*"),
    QUIET("sun/util/locale/provider/TimeZoneNameUtility", "*"),
    QUIET("sun/util/calendar/ZoneInfoFile", "*"),
    QUIET("java/nio/charset/Charset", "lookup"),
    QUIET("java/io/ObjectStreamClass", "lookup(Ljava/lang/Class;Z)"),
    QUIET("java/io/ObjectStreamClass", "initNonProxy"),
    QUIET("java/io/ObjectStreamClass", "getSerialVersionUID"),
    QUIET("java/io/ObjectStreamClass", "getClassDataLayout"),
    QUIET("java/io/ObjectStreamClass$RecordSupport", "deserializationCtr"),
    QUIET("jdk/internal/loader/BootLoader", "*"),
    QUIET("jdk/internal/loader/BuiltinClassLoader", "findResource"),
    QUIET("jdk/internal/loader/BuiltinClassLoader", "findResources"),
    QUIET("jdk/internal/loader/BuiltinClassLoader", "findResourceAsStream"),
    QUIET("jdk/internal/loader/BuiltinClassLoader", "loadClassOrNull"),
    QUIET("jdk/internal/loader/BuiltinClassLoader$1", "*"),
    {0},
};
