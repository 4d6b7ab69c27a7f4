test_that("the bundled digits are 1,000 images of whole pixels", {
  for (images in list(mnist_digits, mnist_zeros)) {
    expect_named(images, c("pixels", "digit"))
    expect_identical(dim(images$pixels), c(1000L, 784L))
    expect_identical(range(images$pixels), c(0L, 255L))
  }
  expect_identical(mnist_digits$digit, rep(0:9, each = 100))
  expect_identical(mnist_zeros$digit, integer(1000))
  expect_identical(mnist_digits$pixels[1:100, ], mnist_zeros$pixels[1:100, ])
})
