; The calls that differ between versions of GIMP, for 3. prelude.scm builds on them.

(define (drawables layer) (if (vector? layer) layer (vector layer)))

; A picture that a script imports is untitled, so it gets the name that 2.10 would give it.
(define (load-file path)
  (let ((image (car (gimp-file-load RUN-NONINTERACTIVE path)))
        (stem (substring path 0 (- (string-length path) 4))))
    (gimp-image-set-file image (string-append stem ".xcf"))
    image))

(define (load-layer image path) (car (gimp-file-load-layer RUN-NONINTERACTIVE image path)))
(define (save-xcf image path) (gimp-file-save RUN-NONINTERACTIVE image path))

(define (export-png image path)
  (file-png-export #:run-mode RUN-NONINTERACTIVE #:image image #:file path #:compression 1
                   #:save-transparent TRUE #:include-color-profile FALSE #:bkgd FALSE
                   #:include-thumbnail FALSE))

; These list from the top down.
(define (layers image) (vector->list (car (gimp-image-get-layers image))))
(define (children group) (vector->list (car (gimp-item-get-children group))))
(define (images) (vector->list (car (gimp-get-images))))

(define (channels image) (vector->list (car (gimp-image-get-channels image))))
(define (selected-layers image) (vector->list (car (gimp-image-get-selected-layers image))))
(define (select-layer image layer) (gimp-image-set-selected-layers image (vector layer)))
(define base-type gimp-image-get-base-type)

(define (new-group image) (car (gimp-group-layer-new image "group")))
(define (image-size image)
  (list (car (gimp-image-get-width image)) (car (gimp-image-get-height image))))
(define (offsets layer) (gimp-drawable-get-offsets layer))
(define (layer-size layer)
  (list (car (gimp-drawable-get-width layer)) (car (gimp-drawable-get-height layer))))

(define (paste-into mask source)
  (gimp-edit-copy (vector source))
  (gimp-floating-sel-anchor (vector-ref (car (gimp-edit-paste mask TRUE)) 0)))

(define (palette-named name) (car (gimp-palette-get-by-name name)))
(define (delete-palette name) (gimp-resource-delete (palette-named name)))
(define (palette-colors name)
  (map (lambda (color) (list (car color) (cadr color) (caddr color)))
       (vector->list (car (gimp-palette-get-colors (palette-named name))))))

(define gimp-item-is-group gimp-item-id-is-group-layer)

; GIMP 3.0 trips over its own assertions when it quits with images that no window shows.
(define (close-images) (for-each gimp-image-delete (images)))
