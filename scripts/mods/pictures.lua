-- Pictures on counters, for any rule set. Each names a file in the scenario's folder `pictures`.

rules:about({ name = "pictures", version = "1.0.0" })

rules:declare("fields", {
  {
    name = "picture",
    default = "",
    counter = "picture",
    help = 'A PNG or JPEG in the folder "pictures", to show in place of the symbol.',
  },
  {
    name = "card",
    default = "",
    counter = "card",
    help = 'A PNG or JPEG in the folder "pictures", to show as the whole counter.',
  },
})
