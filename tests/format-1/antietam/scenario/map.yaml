# The field of Antietam, at 400 m to the hex, with north at the top.
# A label is the column and then the row. "1406-1408" is a run down one column.
grid: {top: flat, shifted: even, columns: 28, rows: 22}

terrain:
  default: clear
  town: [
    "1413", "1513", "1612", "1613",   # Sharpsburg
    "2705",                           # Keedysville
    "0121",                           # Shepherdstown
  ]
  forest: [
    "1505", "1604",                   # North Woods
    "1706", "1707",                   # East Woods
    "1406-1408",                      # West Woods
    "1917", "2017",                   # Woods above Snavely's Ford
    "2713", "2716", "2813", "2816",   # Slopes of Red Hill
  ]
  # Rough is any ground that helped its defenders, not only hills.
  rough: [
    "1205", "1306",                   # Nicodemus Hill
    "1308",                           # Hauser Ridge
    "1709", "1809",                   # Sunken Road
    "1713",                           # Cemetery Hill
    "1915", "1916",                   # Bluff over the Lower Bridge
    "2714", "2715", "2814", "2815",   # Red Hill
  ]
  ferry: [
    "0219",                           # Blackford's ferry
    "0820",                           # Boteler's Ford
  ]
  # The Potomac. Virginia lies to its west and south.
  river: [
    "0217", "0218", "0313", "0314", "0317", "0320", "0405", "0406", "0412", "0414", "0416",
    "0420", "0505", "0507", "0512", "0515", "0516", "0520", "0604", "0607", "0611", "0620",
    "0705", "0708", "0711", "0721", "0804", "0808-0810", "0901", "0904", "0921", "1001-1003",
    "1021", "1121", "1221", "1322",
  ]

# A hexside is written as the two hexes that share it.
hexsides:
  # Antietam Creek, from north to south.
  creek: [
    "2401/2501", "2401/2502", "2402/2502", "2402/2503", "2402/2403", "2303/2403", "2304/2403",
    "2304/2404", "2305/2404", "2305/2405", "2305/2306", "2205/2306", "2206/2306", "2206/2307",
    "2207/2307", "2207/2308", "2207/2208", "2207/2108", "2107/2108", "2007/2108", "2008/2108",
    "2109/2108", "2109/2208", "2109/2209", "2109/2110", "2009/2110", "2010/2110", "2010/2111",
    "2011/2111", "2011/2112", "2012/2112", "2012/2113", "2012/2013", "1913/2013", "1914/2013",
    "1914/2014", "1915/2014", "1915/2015", "1916/2015", "1916/2016", "1917/2016", "2017/2016",
    "2017/2117", "2017/2118", "2017/2018", "2017/1918", "1917/1918", "1817/1918", "1817/1818",
    "1718/1818", "1719/1818", "1819/1818", "1919/1818", "1919/1918", "1919/2018", "1919/2019",
    "1919/1920", "1819/1920", "1820/1920", "1820/1921", "1821/1921", "1821/1922", "1822/1922",
  ]
  bridge: ["2304/2404", "2011/2111", "1915/2015"]  # Upper, Middle and Lower
  ford: ["2206/2307", "1817/1918"]                 # Pry's and Snavely's

# Each chain runs from hex to neighbouring hex. Chains meet only where they share a hex.
routes:
  road:
    # Hagerstown Pike
    - ["1612", "1611", "1610", "1609", "1608", "1508", "1507", "1506", "1505", "1504", "1503",
       "1502", "1501"]
    # Boonsboro Pike
    - ["1513", "1612", "1712", "1812", "1912", "2011", "2111", "2210", "2209", "2309", "2408",
       "2407", "2507", "2506", "2605", "2705", "2704", "2803"]
    # Shepherdstown Road
    - ["1513", "1413", "1314", "1214", "1115", "1015", "0916", "0816", "0817", "0718", "0618",
       "0518", "0418", "0319", "0219", "0120", "0121", "0122"]
    # Harpers Ferry Road
    - ["1513", "1514", "1515", "1516", "1517", "1617", "1618", "1619", "1620", "1621", "1622"]
    # Smoketown Road
    - ["1508", "1607", "1707", "1706", "1705", "1704", "1703", "1802", "1801"]
    # Upper Bridge Road
    - ["1801", "1901", "2001", "2101", "2201", "2302", "2303", "2304", "2404", "2405", "2506"]
    # Lower Bridge Road
    - ["1513", "1613", "1714", "1814", "1915", "2015", "2116", "2117", "2217", "2218", "2319",
       "2419", "2520", "2620", "2721", "2821"]
    # Sunken Road
    - ["1609", "1709", "1809", "1810", "1811", "1812"]
    # Miller's Sawmill Road
    - ["1517", "1416", "1317", "1217", "1218", "1219", "1120", "1019", "0920", "0819"]
    # Boteler's Ford Road
    - ["0817", "0818", "0819", "0820", "0821", "0822"]
    # Pry's Ford Lane
    - ["2407", "2307", "2206", "2107", "2006", "1907", "1806", "1706"]

# Places are printed on the map. Objectives, events and scripts can use their names.
places:
  Sharpsburg: ["1413", "1513", "1612", "1613"]
  Keedysville: ["2705"]
  Shepherdstown: ["0121"]
  North Woods: ["1505", "1604"]
  East Woods: ["1706", "1707"]
  West Woods: ["1406-1408"]
  The Cornfield: ["1606"]
  Dunker Church: ["1508"]
  Sunken Road: ["1709", "1809"]
  Nicodemus Hill: ["1205", "1306"]
  Hauser Ridge: ["1308"]
  Cemetery Hill: ["1713"]
  Red Hill: ["2714", "2715", "2814", "2815"]
  Poffenberger Farm: ["1504"]
  Mumma Farm: ["1708"]
  Roulette Farm: ["1808"]
  Piper Farm: ["1711"]
  Pry House: ["2308"]
  Upper Bridge: ["2404"]
  Pry's Ford: ["2206"]
  Middle Bridge: ["2111"]
  Burnside Bridge: ["2015"]
  Snavely's Ford: ["1918"]
  Boteler's Ford: ["0820"]
  Blackford's Ferry: ["0219"]
  # These two only carry a name: a stretch of the river, and a hex on the creek's bank.
  Potomac River: ["0808-0810"]
  Antietam Creek: ["1921"]

# Areas are like places, but are not printed. scenario.lua watches this one.
areas:
  East Bank: [
    "1818", "1918", "1920-1922", "2013-2016", "2018-2022", "2108", "2110-2122", "2208-2222",
    "2306-2322", "2403-2422", "2501-2522", "2601-2622", "2701-2722", "2801-2822",
  ]
